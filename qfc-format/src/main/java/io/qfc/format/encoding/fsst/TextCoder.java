package io.qfc.format.encoding.fsst;

import io.airlift.slice.Slice;
import io.qfc.format.array.BinaryArray;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/// Codes strings with one symbol table, always taking the longest symbol that fits.
public final class TextCoder
{
    /// Each match waits for the one before it, so several stretches of rows are coded in turns to keep the processor busy.
    private static final int STREAMS = 8;

    private final SymbolTrie trie;
    private final Slice table;

    TextCoder(SymbolTrie trie)
    {
        this.trie = trie;
        this.table = SymbolTable.write(trie.symbols());
    }

    /// The bytes for [SymbolTable#read].
    public Slice table()
    {
        return table;
    }

    public int codeBits()
    {
        return Integer.SIZE - Integer.numberOfLeadingZeros(symbols().size() - 1);
    }

    List<Symbol> symbols()
    {
        return trie.symbols();
    }

    /// Empty if the text has a byte that the table cannot express.
    public Optional<CodedText> code(BinaryArray text)
    {
        int rows = text.length();
        int first = text.offsets()[0];
        int[] offsets = new int[rows + 1];
        Arrays.setAll(offsets, row -> text.offsets()[row] - first);
        byte[] data = Arrays.copyOfRange(text.data(), first, first + offsets[rows] + SymbolTrie.LOOKAHEAD);

        // No string has more codes than bytes, so each stream writes where its bytes are, and one place more.
        int[] firstRows = new int[STREAMS + 1];
        Arrays.setAll(firstRows, stream -> (int) ((long) rows * stream / STREAMS));
        char[] spaced = new char[offsets[rows] + STREAMS];
        int[] ends = new int[rows + 1];
        codeStreams(data, offsets, firstRows, spaced, ends);

        int total = 0;
        for (int stream = 0; stream < STREAMS; stream++) {
            total += firstRows[stream] == firstRows[stream + 1] ? 0 : ends[firstRows[stream + 1]] - offsets[firstRows[stream]] - stream;
        }
        int[] codes = new int[total];
        int flags = 0;
        for (int stream = 0; stream < STREAMS; stream++) {
            int from = ends[firstRows[stream]];
            int gap = offsets[firstRows[stream]] + stream - from;
            for (int row = firstRows[stream]; row < firstRows[stream + 1]; row++) {
                ends[row + 1] -= gap;
            }
            for (int i = from; i < ends[firstRows[stream + 1]]; i++) {
                codes[i] = spaced[i + gap];
                flags |= codes[i];
            }
        }
        return (flags & SymbolTrie.NO_SYMBOL) == 0 ? Optional.of(new CodedText(codes, ends)) : Optional.empty();
    }

    private void codeStreams(byte[] data, int[] offsets, int[] firstRows, char[] codes, int[] ends)
    {
        int[] rows = Arrays.copyOf(firstRows, STREAMS);
        int[] inputs = new int[STREAMS];
        int[] outputs = new int[STREAMS];
        Arrays.setAll(inputs, stream -> offsets[rows[stream]]);
        Arrays.setAll(outputs, stream -> inputs[stream] + stream);
        boolean active = true;
        while (active) {
            active = false;
            for (int stream = 0; stream < STREAMS; stream++) {
                int row = rows[stream];
                if (row < firstRows[stream + 1]) {
                    active = true;
                    int available = offsets[row + 1] - inputs[stream];
                    int match = trie.match(data, inputs[stream], available);
                    int length = Math.min(match >>> 16, available);
                    codes[outputs[stream]] = (char) match;
                    outputs[stream] += -length >>> 31;
                    ends[row + 1] = outputs[stream];
                    inputs[stream] += length;
                    rows[stream] = row + ((available - length - 1) >>> 31);
                }
            }
        }
    }

    public long retainedBytes()
    {
        return trie.retainedBytes() + table.getRetainedSize();
    }
}
