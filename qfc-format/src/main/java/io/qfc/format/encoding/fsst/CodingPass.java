package io.qfc.format.encoding.fsst;

import io.qfc.format.array.BinaryArray;

import java.util.Arrays;
import java.util.Optional;

/// Codes one array of strings. It takes a batch of rows at a time, small enough to stay in cache with
/// the trie, and splits the batch into streams of consecutive rows that advance one symbol each in turn.
final class CodingPass
{
    private static final int STREAMS = 256;
    private static final int BATCH_BYTES = 96 << 10;

    private final SymbolTrie trie;
    private final BinaryArray text;
    /// Where each row's codes end: in `spaced` while its batch is coded, and in `codes` afterwards.
    private final int[] codeEnds;
    private char[] codes = {};
    private int codeCount;

    /// The batch's bytes, with room for the trie to look ahead.
    private byte[] data = {};
    /// No string has more codes than bytes, so each stream writes where its bytes are, with one place to spare.
    private char[] spaced = {};

    // The state of the streams that have rows left
    private final int[] rows = new int[STREAMS];
    private final int[] lastRows = new int[STREAMS];
    private final int[] inputs = new int[STREAMS];
    private final int[] inputEnds = new int[STREAMS];
    private final int[] outputs = new int[STREAMS];
    private final TrieWalks walks = new TrieWalks(STREAMS);

    CodingPass(SymbolTrie trie, BinaryArray text)
    {
        this.trie = trie;
        this.text = text;
        this.codeEnds = new int[text.length() + 1];
    }

    /// Empty if a byte of the text begins no symbol.
    Optional<CodedText> run()
    {
        int[] offsets = text.offsets();
        int from = 0;
        while (from < text.length()) {
            int to = from;
            while (to < text.length() && offsets[to] - offsets[from] < BATCH_BYTES) {
                to = Math.min(to + STREAMS, text.length());
            }
            codeBatch(from, to);
            from = to;
        }
        int[] wide = new int[codeCount];
        int flags = 0;
        for (int i = 0; i < wide.length; i++) {
            wide[i] = codes[i];
            flags |= wide[i];
        }
        return (flags & SymbolTrie.NO_SYMBOL) == 0 ? Optional.of(new CodedText(wide, codeEnds)) : Optional.empty();
    }

    private void codeBatch(int from, int to)
    {
        int[] offsets = text.offsets();
        int origin = offsets[from];
        int bytes = offsets[to] - origin;
        if (spaced.length < bytes + STREAMS) {
            spaced = new char[bytes + bytes / 8 + STREAMS];
            data = new byte[spaced.length + SymbolTrie.LOOKAHEAD];
        }
        System.arraycopy(text.data(), origin, data, 0, bytes);

        int streams = Math.min(STREAMS, to - from);
        int[] firstRows = new int[streams + 1];
        Arrays.setAll(firstRows, stream -> from + (int) ((long) (to - from) * stream / streams));
        for (int stream = 0; stream < streams; stream++) {
            rows[stream] = firstRows[stream];
            lastRows[stream] = firstRows[stream + 1] - 1;
            inputs[stream] = offsets[firstRows[stream]] - origin;
            inputEnds[stream] = offsets[firstRows[stream] + 1] - origin;
            outputs[stream] = inputs[stream] + stream;
        }
        int active = streams;
        while (active > 0) {
            trie.search(data, inputs, inputEnds, active, walks);
            if (advance(active, origin)) {
                active = retireFinished(active);
            }
        }

        for (int stream = 0; stream < streams; stream++) {
            collect(firstRows[stream], firstRows[stream + 1], offsets[firstRows[stream]] - origin + stream);
        }
    }

    /// Writes each stream's match and moves it on, without branching. Returns whether any has passed its last row.
    private boolean advance(int active, int origin)
    {
        int[] offsets = text.offsets();
        int rowsToSpare = 0;
        for (int i = 0; i < active; i++) {
            int match = trie.match(walks.node(i));
            int available = inputEnds[i] - inputs[i];
            int hasBytes = -available >> 31;
            int length = (match >>> 16) & hasBytes;
            int output = outputs[i];
            spaced[output] = (char) match;
            outputs[i] = output - hasBytes;
            inputs[i] += length;
            int row = rows[i];
            codeEnds[row + 1] = output - hasBytes;
            row += (available - length - 1) >>> 31;
            rows[i] = row;
            inputEnds[i] = offsets[Math.min(row + 1, offsets.length - 1)] - origin;
            rowsToSpare |= lastRows[i] - row;
        }
        return rowsToSpare < 0;
    }

    private int retireFinished(int active)
    {
        int left = active;
        for (int i = active - 1; i >= 0; i--) {
            if (rows[i] > lastRows[i]) {
                left--;
                rows[i] = rows[left];
                lastRows[i] = lastRows[left];
                inputs[i] = inputs[left];
                inputEnds[i] = inputEnds[left];
                outputs[i] = outputs[left];
            }
        }
        return left;
    }

    /// Appends the codes of one stream, which begin at `start` in `spaced`.
    private void collect(int fromRow, int toRow, int start)
    {
        int count = codeEnds[toRow] - start;
        if (codes.length < codeCount + count) {
            // A code seldom stands for less than four bytes.
            codes = Arrays.copyOf(codes, Math.max(2 * (codeCount + count), (text.offsets()[text.length()] - text.offsets()[0]) / 4));
        }
        System.arraycopy(spaced, start, codes, codeCount, count);
        for (int row = fromRow; row < toRow; row++) {
            codeEnds[row + 1] += codeCount - start;
        }
        codeCount += count;
    }
}
