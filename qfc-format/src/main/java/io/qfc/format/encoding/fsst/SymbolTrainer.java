package io.qfc.format.encoding.fsst;

import io.qfc.format.array.BinaryArray;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/// Grows a symbol table over some rounds. Each codes a fresh sample with the table so far, and keeps the
/// symbols, and pairs of neighbouring symbols, that are used the most.
public final class SymbolTrainer
{
    private static final int MIN_SAMPLE_BYTES = 64 << 10;
    private static final int MAX_SAMPLE_BYTES = 256 << 10;
    /// All rounds together code about five samples, so this keeps training cheaper than coding the text.
    private static final int TEXT_BYTES_PER_SAMPLE_BYTE = 8;
    private static final int SAMPLE_BYTES_PER_SYMBOL = 64;
    /// Long strings are sampled in pieces.
    private static final int PIECE_BYTES = 512;
    private static final int ROUNDS = 8;
    /// A pair's uses overlap those of other pairs, so the uses of a symbol already in the table count for more.
    private static final int PROVEN_WEIGHT = 2;
    /// Marks a candidate that is one code rather than a pair.
    private static final int ALONE = 1 << 30;
    private static final int CODE_BITS = Integer.numberOfTrailingZeros(SymbolTable.MAX_SYMBOLS);
    /// A symbol takes about as much room in the table as this many codes do.
    private static final int MIN_USES = 4;

    private final BinaryArray text;
    private final int textBytes;
    private final List<Symbol> alphabet;
    private final double bytesPerCode;
    private final SplittableRandom random = new SplittableRandom(0);

    private SymbolTrainer(BinaryArray text, List<Symbol> alphabet, double bytesPerCode)
    {
        this.text = text;
        this.textBytes = text.offsets()[text.length()] - text.offsets()[0];
        this.alphabet = alphabet;
        this.bytesPerCode = bytesPerCode;
    }

    /// A coder for `text`, which has at least one byte.
    ///
    /// @param earlier a coder whose single bytes the new one keeps, so that rare bytes stop being a surprise
    /// @param bytesPerCode what the time to decode one code is worth in stored bytes
    public static TextCoder train(BinaryArray text, @Nullable TextCoder earlier, double bytesPerCode)
    {
        boolean[] seen = new boolean[256];
        int end = text.offsets()[text.length()];
        for (int i = text.offsets()[0]; i < end; i++) {
            seen[Byte.toUnsignedInt(text.data()[i])] = true;
        }
        if (earlier != null) {
            earlier.symbols().forEach(symbol -> seen[symbol.byteAt(0)] = true);
        }
        return new SymbolTrainer(text, IntStream.range(0, seen.length).filter(value -> seen[value]).mapToObj(Symbol::ofByte).toList(), bytesPerCode).train();
    }

    private TextCoder train()
    {
        int sampleBytes = Math.clamp(textBytes / TEXT_BYTES_PER_SAMPLE_BYTE, MIN_SAMPLE_BYTES, MAX_SAMPLE_BYTES);
        int capacity = SymbolTable.MAX_SYMBOLS;
        TextCoder coder = new TextCoder(new SymbolTrie(alphabet, capacity));
        for (int round = 0; round < ROUNDS; round++) {
            // The early rounds find short, frequent symbols, which small samples show.
            coder = improve(coder, sample(sampleBytes >> Math.clamp(ROUNDS - 2 - round, 0, 4)), capacity);
        }

        // Fewer symbols make a smaller table and narrower codes.
        BinaryArray sample = sample(sampleBytes / 4);
        double cost = cost(coder, sample);
        for (capacity = Integer.highestOneBit(coder.symbols().size() - 1); capacity >= alphabet.size(); capacity /= 2) {
            int halvingBytes = Math.min(sampleBytes / 2, capacity * SAMPLE_BYTES_PER_SYMBOL);
            TextCoder smaller = improve(improve(coder, sample(halvingBytes), capacity), sample(halvingBytes), capacity);
            double smallerCost = cost(smaller, sample);
            if (smallerCost >= cost) {
                break;
            }
            coder = smaller;
            cost = smallerCost;
        }
        return coder;
    }

    private double cost(TextCoder coder, BinaryArray sample)
    {
        double codes = coder.code(sample).orElseThrow().codes().length * scale(sample);
        return codes * ((double) coder.codeBits() / Byte.SIZE + bytesPerCode) + coder.table().length();
    }

    /// The loops are in methods of their own. Here, the JIT would compile the coder and the trie anew for each of them, which takes seconds.
    private TextCoder improve(TextCoder coder, BinaryArray sample, int capacity)
    {
        CodedText coded = coder.code(sample).orElseThrow();
        double minUses = MIN_USES / scale(sample);

        // A candidate is `gain << 32 | what`. Since matches are the longest, no two candidates spell the same bytes.
        LongStream.Builder candidates = LongStream.builder();
        addSymbols(coder.symbols(), countUses(coded, coder.symbols().size()), minUses, candidates);
        addPairs(sortedPairs(coded), Math.max(2, minUses), candidates);
        return new TextCoder(new SymbolTrie(rank(candidates.build().toArray(), coder.symbols()), capacity));
    }

    private static int[] countUses(CodedText coded, int symbolCount)
    {
        int[] uses = new int[symbolCount];
        for (int code : coded.codes()) {
            uses[code]++;
        }
        return uses;
    }

    private static void addSymbols(List<Symbol> symbols, int[] uses, double minUses, LongStream.Builder candidates)
    {
        for (int code = 0; code < uses.length; code++) {
            if (uses[code] >= minUses && symbols.get(code).length() > 1) {
                candidates.add((long) uses[code] * PROVEN_WEIGHT << 32 | ALONE | code);
            }
        }
    }

    /// Each two codes that are neighbours in a string, as one number.
    private static int[] sortedPairs(CodedText coded)
    {
        int[] codes = coded.codes();
        int[] offsets = coded.offsets();
        int[] pairs = new int[codes.length];
        int count = 0;
        for (int row = 0; row < offsets.length - 1; row++) {
            for (int i = offsets[row] + 1; i < offsets[row + 1]; i++) {
                pairs[count] = codes[i - 1] << CODE_BITS | codes[i];
                count++;
            }
        }
        Arrays.sort(pairs, 0, count);
        return Arrays.copyOf(pairs, count);
    }

    private static void addPairs(int[] sortedPairs, double minUses, LongStream.Builder candidates)
    {
        int first = 0;
        for (int i = 1; i <= sortedPairs.length; i++) {
            if (i == sortedPairs.length || sortedPairs[i] != sortedPairs[first]) {
                if (i - first >= minUses) {
                    candidates.add((long) (i - first) << 32 | sortedPairs[first]);
                }
                first = i;
            }
        }
    }

    /// The alphabet, and then the candidates by falling gain.
    private List<Symbol> rank(long[] candidates, List<Symbol> symbols)
    {
        Arrays.sort(candidates);
        List<Symbol> ranked = new ArrayList<>(alphabet);
        for (int i = candidates.length - 1; i >= 0; i--) {
            int what = (int) candidates[i];
            Symbol last = symbols.get(what & (SymbolTable.MAX_SYMBOLS - 1));
            if ((what & ALONE) != 0) {
                ranked.add(last);
            }
            else if (symbols.get(what >>> CODE_BITS).length() + last.length() <= Symbol.MAX_LENGTH) {
                ranked.add(symbols.get(what >>> CODE_BITS).concat(last));
            }
        }
        return ranked;
    }

    /// How many bytes of the text each byte of the sample stands for.
    private double scale(BinaryArray sample)
    {
        return (double) textBytes / (sample.offsets()[sample.length()] - sample.offsets()[0]);
    }

    /// About `bytes` of the text: the strings, or pieces of long ones, that lie in evenly spread windows.
    private BinaryArray sample(int bytes)
    {
        if (textBytes <= Math.max(bytes, PIECE_BYTES)) {
            return text;
        }
        int[] offsets = text.offsets();
        int windows = Math.max(1, bytes / PIECE_BYTES);
        int stride = textBytes / windows;
        byte[] data = new byte[windows * PIECE_BYTES];
        IntStream.Builder ends = IntStream.builder().add(0);
        int row = 0;
        for (int window = 0; window < windows; window++) {
            int start = offsets[0] + window * stride + random.nextInt(stride - PIECE_BYTES + 1);
            System.arraycopy(text.data(), start, data, window * PIECE_BYTES, PIECE_BYTES);
            for (; offsets[row] < start + PIECE_BYTES; row++) {
                if (offsets[row] > start) {
                    ends.add(window * PIECE_BYTES + offsets[row] - start);
                }
            }
            ends.add((window + 1) * PIECE_BYTES);
        }
        return new BinaryArray(data, ends.build().toArray(), null);
    }
}
