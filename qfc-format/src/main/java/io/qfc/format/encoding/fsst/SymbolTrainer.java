package io.qfc.format.encoding.fsst;

import io.qfc.format.array.BinaryArray;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/// Grows a symbol table over some rounds. Each codes a fresh sample with the table so far, and keeps the
/// symbols, and pairs of neighbouring symbols, that would save the most.
public final class SymbolTrainer
{
    private static final int SAMPLE_BYTES = 192 << 10;
    /// Long strings are sampled in pieces.
    private static final int PIECE_BYTES = 512;
    private static final int ROUNDS = 7;
    private static final double ALPHA = 0.5;
    private static final double PAIR = 0.7;
    private static final int CODE_BITS = Integer.numberOfTrailingZeros(SymbolTable.MAX_SYMBOLS);
    /// A symbol takes about as much room in the table as this many codes do.
    private static final int MIN_USES = 3;

    private record Candidate(Symbol symbol, double gain) {}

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
        for (int i = text.offsets()[0]; i < text.offsets()[text.length()]; i++) {
            seen[Byte.toUnsignedInt(text.data()[i])] = true;
        }
        if (earlier != null) {
            earlier.symbols().forEach(symbol -> seen[symbol.byteAt(0)] = true);
        }
        return new SymbolTrainer(text, IntStream.range(0, seen.length).filter(value -> seen[value]).mapToObj(Symbol::ofByte).toList(), bytesPerCode).train();
    }

    private TextCoder train()
    {
        int capacity = SymbolTable.MAX_SYMBOLS;
        TextCoder coder = new TextCoder(new SymbolTrie(alphabet, capacity));
        for (int round = 0; round < ROUNDS; round++) {
            // The early rounds find short, frequent symbols, which small samples show.
            coder = improve(coder, sample(SAMPLE_BYTES >> Math.max(0, 4 - round)), capacity);
        }

        // Fewer symbols make a smaller table and narrower codes.
        BinaryArray sample = sample(SAMPLE_BYTES);
        double cost = cost(coder, sample);
        for (capacity = Integer.highestOneBit(coder.symbols().size() - 1); capacity >= alphabet.size(); capacity /= 2) {
            TextCoder smaller = improve(improve(coder, sample(SAMPLE_BYTES / 2), capacity), sample(SAMPLE_BYTES / 2), capacity);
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

    private TextCoder improve(TextCoder coder, BinaryArray sample, int capacity)
    {
        CodedText coded = coder.code(sample).orElseThrow();
        List<Symbol> symbols = coder.symbols();
        int[] codes = coded.codes();
        int[] uses = new int[symbols.size()];
        int[] pairs = new int[codes.length];
        int pairCount = 0;
        for (int row = 0; row < sample.length(); row++) {
            for (int i = coded.offsets()[row] + 1; i < coded.offsets()[row + 1]; i++) {
                pairs[pairCount] = codes[i - 1] << CODE_BITS | codes[i];
                pairCount++;
            }
        }
        for (int code : codes) {
            uses[code]++;
        }

        Map<Symbol, Double> gains = new HashMap<>();
        double minUses = MIN_USES / scale(sample);
        for (int code = 0; code < uses.length; code++) {
            if (uses[code] >= minUses && symbols.get(code).length() > 1) {
                gains.put(symbols.get(code), (double) uses[code]);
            }
        }
        Arrays.sort(pairs, 0, pairCount);
        int first = 0;
        for (int i = 1; i <= pairCount; i++) {
            if (i == pairCount || pairs[i] != pairs[first]) {
                Symbol left = symbols.get(pairs[first] >>> CODE_BITS);
                Symbol right = symbols.get(pairs[first] & (SymbolTable.MAX_SYMBOLS - 1));
                if (i - first >= Math.max(2, minUses) && left.length() + right.length() <= Symbol.MAX_LENGTH) {
                    gains.merge(left.concat(right), PAIR * (i - first), Double::sum);
                }
                first = i;
            }
        }

        List<Symbol> ranked = new ArrayList<>(alphabet);
        gains.entrySet().stream()
                .map(entry -> new Candidate(entry.getKey(), entry.getValue() * Math.pow(entry.getKey().length(), ALPHA)))
                .sorted(Comparator.comparingDouble(Candidate::gain).reversed().thenComparing(Candidate::symbol))
                .forEach(candidate -> ranked.add(candidate.symbol()));
        return new TextCoder(new SymbolTrie(ranked, capacity));
    }

    /// How many bytes of the text each byte of the sample stands for.
    private double scale(BinaryArray sample)
    {
        return (double) textBytes / (sample.offsets()[sample.length()] - sample.offsets()[0]);
    }

    /// About `bytes` of the text: the strings, or pieces of long ones, that lie in evenly spread windows.
    private BinaryArray sample(int bytes)
    {
        if (textBytes <= bytes) {
            return text;
        }
        int[] offsets = text.offsets();
        int windows = bytes / PIECE_BYTES;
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
