package io.qfc.plugin.foreign.text;

import io.qfc.format.segment.ByteSource;
import io.trino.spi.TrinoException;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.util.Arrays;
import java.util.Optional;

import static java.nio.charset.StandardCharsets.UTF_8;

/// Cuts a text file into ranges of whole records, which can then be read in parallel.
///
/// A line break within quotes ends no record, and only a parser that has come all the way can tell. So the file is parsed once
/// here, which is far quicker than making values of it. Near a cut the parser is given one line at a time, and it asks for more only
/// when it has used up what it has. When it then completes a record, that record ends with the last byte that it was given.
public final class TextCutter
{
    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

    private final ByteSource file;
    private final long rangeBytes;
    private final Gate gate;
    private final @Nullable CsvRecords records;
    private final int linesAboveData;
    private long start;
    private long firstLine = 1;

    /// @param layout one that [can be cut][TextLayout#canBeCut]
    public TextCutter(ByteSource file, TextLayout layout, long rangeBytes)
            throws IOException
    {
        this.file = file;
        this.rangeBytes = rangeBytes;
        boolean marked = file.length() >= BYTE_ORDER_MARK.length && Arrays.equals(file.read(0, BYTE_ORDER_MARK.length).getBytes(), BYTE_ORDER_MARK);
        this.gate = new Gate(marked ? BYTE_ORDER_MARK.length : 0);
        CsvDialect dialect = layout.dialect().orElse(null);
        this.records = dialect == null ? null : new CsvRecords(file.name(), gate, 1, dialect.separator(), dialect.quote(), dialect.padded());
        this.linesAboveData = dialect == null ? 0 : dialect.skipLines();
    }

    /// Empty once the whole file has been given out.
    public Optional<TextRange> next()
            throws IOException
    {
        if (start == file.length()) {
            return Optional.empty();
        }
        long end = file.length() - start > rangeBytes && advanceTo(start + rangeBytes) ? gate.position : file.length();
        TextRange range = new TextRange(start, end, firstLine);
        start = end;
        firstLine = gate.line;
        return Optional.of(range);
    }

    /// Moves the gate to the end of a record at or past `target`, unless the file ends or has a fault.
    private boolean advanceTo(long target)
            throws IOException
    {
        gate.narrowFrom(target);
        try {
            if (records != null && start == 0) {
                records.skipLines(linesAboveData);
            }
            char[] skipped = new char[Gate.BUFFER_BYTES];
            while (records == null ? gate.read(skipped) >= 0 : records.next() != null) {
                gate.recordStart = gate.position;
                if (gate.atLineEnd) {
                    return true;
                }
            }
        }
        catch (TrinoException _) {
            // The reader of the last range meets the same fault, after any that come before it.
        }
        return false;
    }

    /// The bytes of the file as characters, one for one.
    private final class Gate
            extends Reader
    {
        private static final int BUFFER_BYTES = 64 << 10;
        /// A character takes up to three bytes.
        private static final long MAX_RECORD_BYTES = 3L * TextInput.MAX_RECORD_CHARS;

        private final InputStream in;
        private byte[] buffer = new byte[0];
        private int offset;
        private long position;
        private long line = 1;
        private long target;
        private long recordStart;
        /// Whether the last read was a narrow one, and gave the end of a line.
        private boolean atLineEnd;

        Gate(long position)
        {
            this.position = position;
            this.in = TextInput.bytes(file, new TextRange(position, file.length(), 1));
        }

        void narrowFrom(long newTarget)
        {
            target = newTarget;
            atLineEnd = false;
        }

        @Override
        public int read(char[] chars, int from, int length)
                throws IOException
        {
            if (position - recordStart > MAX_RECORD_BYTES) {
                throw TextErrors.pastLimit(file.name(), line, "the record is too long");
            }
            boolean narrow = position >= target;
            int limit = narrow ? length : (int) Math.min(length, target - position);
            atLineEnd = false;
            int count = 0;
            while (count < limit && !atLineEnd && (offset < buffer.length || peek() >= 0)) {
                int next = Byte.toUnsignedInt(buffer[offset]);
                offset++;
                chars[from + count] = (char) next;
                count++;
                if (next == '\n' || (next == '\r' && peek() != '\n')) {
                    line++;
                    atLineEnd = narrow;
                }
            }
            position += count;
            return count == 0 ? -1 : count;
        }

        private int peek()
                throws IOException
        {
            if (offset == buffer.length) {
                buffer = in.readNBytes(BUFFER_BYTES);
                offset = 0;
            }
            return offset == buffer.length ? -1 : Byte.toUnsignedInt(buffer[offset]);
        }

        @Override
        public void close() {}
    }
}
