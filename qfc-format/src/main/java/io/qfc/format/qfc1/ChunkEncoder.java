package io.qfc.format.qfc1;

import com.google.common.base.Utf8;
import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.bytes.Limit;
import io.qfc.format.bytes.UnsupportedFormatException;

import java.util.Arrays;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/// Writes one [Chunk] and its [ChunkEntry], making the choices that queryforge makes.
final class ChunkEncoder
{
    private final Qfc1Type type;
    private final int rowCount;
    /// The different values in order of first appearance, perhaps with null among them.
    private final FlatArray entries;
    /// The code of null, or one past the last entry.
    private final int nullCode;
    private final long[] validity;
    /// The codes of the rows that are not null.
    private final int[] codes;
    private final ChunkEncoding encoding;

    /// @param rows over a dictionary in order of first appearance, with no entry twice or unused
    ChunkEncoder(Qfc1Type type, DictionaryArray rows)
    {
        this.type = type;
        this.rowCount = rows.length();
        this.entries = rows.dictionary();
        this.nullCode = IntStream.range(0, entries.length()).filter(entries::isNull).findFirst().orElse(entries.length());
        int[] rowCodes = rows.codes();
        RowMask present = RowMask.all(rowCount);
        if (entries.mayHaveNulls()) {
            present.retainIf(row -> rowCodes[row] != nullCode);
        }
        this.validity = present.words();
        this.codes = ((DictionaryArray) rows.select(present)).codes();
        this.encoding = ChunkEncoding.choose(rowCount, runEnds(rowCodes).length, entries.length());
        if (entries instanceof BinaryArray text) {
            checkText(text);
        }
    }

    private static void checkText(BinaryArray text)
    {
        for (int row = 0; row < text.length(); row++) {
            if (!Utf8.isWellFormed(text.data(), text.offsets()[row], Limit.VALUE_BYTES.check(text.valueLength(row)))) {
                throw UnsupportedFormatException.cannotHold(1, "text that is not valid UTF-8");
            }
        }
    }

    private static int[] runEnds(int[] codes)
    {
        int[] ends = new int[codes.length];
        int runs = 0;
        for (int end = 1; end <= codes.length; end++) {
            if (end == codes.length || codes[end] != codes[end - 1]) {
                ends[runs++] = end;
            }
        }
        return Arrays.copyOf(ends, runs);
    }

    /// The size of the chunk, found without encoding it: a long value that repeats may make it huge.
    long size()
    {
        long bytes = 2 + ByteWriter.varintBytes(rowCount) + (codes.length < rowCount ? bitsBytes(rowCount) : 0);
        return bytes + switch (encoding) {
            case PLAIN -> type == Qfc1Type.BOOLEAN ? bitsBytes(codes.length) : scalarBytes(Arrays.stream(codes));
            case DICTIONARY -> ByteWriter.varintBytes(distinctCount()) + scalarBytes(valueCodes())
                    + Arrays.stream(codes).mapToLong(code -> ByteWriter.varintBytes(storedCode(code))).sum();
            case RUN_LENGTH -> {
                int[] ends = runEnds(codes);
                yield ByteWriter.varintBytes(ends.length) + scalarBytes(Arrays.stream(ends).map(end -> codes[end - 1]))
                        + IntStream.range(0, ends.length).mapToLong(run -> ByteWriter.varintBytes(runLength(ends, run))).sum();
            }
        };
    }

    void writeChunk(ByteWriter out)
    {
        out.writeByte(encoding.tag());
        out.writeVarint(rowCount);
        out.writeByte(codes.length < rowCount ? 1 : 0);
        if (codes.length < rowCount) {
            writeBits(validity, out);
        }
        switch (encoding) {
            case PLAIN -> writePlain(out);
            case DICTIONARY -> {
                out.writeVarint(distinctCount());
                valueCodes().forEach(code -> type.write(entries, code, out));
                for (int code : codes) {
                    out.writeVarint(storedCode(code));
                }
            }
            case RUN_LENGTH -> {
                int[] ends = runEnds(codes);
                out.writeVarint(ends.length);
                for (int run = 0; run < ends.length; run++) {
                    type.write(entries, codes[ends[run] - 1], out);
                    out.writeVarint(runLength(ends, run));
                }
            }
        }
    }

    private void writePlain(ByteWriter out)
    {
        if (type == Qfc1Type.BOOLEAN) {
            RowMask isTrue = RowMask.all(codes.length);
            isTrue.retainIf(value -> ((IntegerArray) entries).get(codes[value]) != 0);
            writeBits(isTrue.words(), out);
            return;
        }
        for (int code : codes) {
            type.write(entries, code, out);
        }
    }

    void writeEntry(long offset, long length, ByteWriter out)
    {
        out.writeLong(offset);
        out.writeLong(length);
        out.writeByte(encoding.tag());
        out.writeVarint(rowCount - codes.length);
        out.writeVarint(rowCount);
        out.writeVarint(distinctCount());
        writeBound(valueCodes().reduce((least, code) -> type.compare(entries, code, least) < 0 ? code : least), out);
        writeBound(valueCodes().reduce((greatest, code) -> type.compare(entries, code, greatest) > 0 ? code : greatest), out);
    }

    private void writeBound(OptionalInt code, ByteWriter out)
    {
        out.writeByte(code.isPresent() ? type.tag() + 1 : 0);
        code.ifPresent(entry -> type.write(entries, entry, out));
    }

    private static void writeBits(long[] words, ByteWriter out)
    {
        out.writeVarint(words.length);
        for (long word : words) {
            out.writeLong(word);
        }
    }

    private static long bitsBytes(int count)
    {
        int words = Bitmaps.wordCount(count);
        return ByteWriter.varintBytes(words) + (long) words * Long.BYTES;
    }

    private long scalarBytes(IntStream entryCodes)
    {
        return entryCodes.mapToLong(code -> type.storedBytes(entries, code)).sum();
    }

    private static int runLength(int[] ends, int run)
    {
        return ends[run] - (run == 0 ? 0 : ends[run - 1]);
    }

    private IntStream valueCodes()
    {
        return IntStream.range(0, entries.length()).filter(code -> code != nullCode);
    }

    private int distinctCount()
    {
        return entries.length() - entries.nullCount();
    }

    /// A stored dictionary has no entry for null.
    private int storedCode(int code)
    {
        return code > nullCode ? code - 1 : code;
    }
}
