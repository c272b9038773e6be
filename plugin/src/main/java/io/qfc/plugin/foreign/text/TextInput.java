package io.qfc.plugin.foreign.text;

import com.github.luben.zstd.ZstdIOException;
import io.airlift.slice.Slice;
import io.qfc.format.segment.ByteSource;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.foreign.value.ValueParsers;
import io.trino.spi.TrinoException;

import java.io.EOFException;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.zip.ZipException;

import static io.qfc.plugin.error.QfcErrorCode.QFC_BAD_INPUT;
import static java.util.Objects.requireNonNullElse;

/// The characters of a range of a file. It refuses a record that is too long before a parser has had to hold it.
final class TextInput
        extends FilterReader
{
    static final int MAX_RECORD_CHARS = 8_000_000;
    private static final int READ_BYTES = 1 << 20;
    private static final char BYTE_ORDER_MARK = '\uFEFF';

    private final String name;
    private long charCount;
    private long recordStart;

    private TextInput(String name, Reader reader)
    {
        super(reader);
        this.name = name;
    }

    /// Closing it leaves `file` open.
    static TextInput open(ByteSource file, TextRange range, FileCompression compression, String encoding)
            throws IOException
    {
        CharsetDecoder decoder = Charset.forName(encoding).newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(String.valueOf(ValueParsers.UNDECODABLE));
        PushbackReader reader = decompressing(file.name(), () -> new PushbackReader(new InputStreamReader(compression.decompress(bytes(file, range)), decoder)));
        int first = decompressing(file.name(), reader::read);
        if (first >= 0 && (first != BYTE_ORDER_MARK || range.start() > 0)) {
            reader.unread(first);
        }
        return new TextInput(file.name(), reader);
    }

    static InputStream bytes(ByteSource file, TextRange range)
    {
        return new InputStream()
        {
            private long position = range.start();
            private InputStream chunk = InputStream.nullInputStream();

            @Override
            public int read()
                    throws IOException
            {
                return chunk().read();
            }

            @Override
            public int read(byte[] buffer, int offset, int length)
                    throws IOException
            {
                return chunk().read(buffer, offset, length);
            }

            private InputStream chunk()
                    throws IOException
            {
                if (chunk.available() == 0 && position < range.end()) {
                    Slice bytes = file.read(position, (int) Math.min(READ_BYTES, range.end() - position));
                    position += bytes.length();
                    chunk = bytes.getInput();
                }
                return chunk;
            }
        };
    }

    /// Says that the parser has passed the end of a record.
    void endRecord()
    {
        recordStart = charCount;
    }

    long charCount()
    {
        return charCount;
    }

    @Override
    public int read(char[] buffer, int offset, int length)
            throws IOException
    {
        if (charCount - recordStart > MAX_RECORD_CHARS) {
            throw new RecordTooLongException();
        }
        int count = decompressing(name, () -> in.read(buffer, offset, length));
        charCount += Math.max(0, count);
        return count;
    }

    private static <T> T decompressing(String name, Failures.Work<T> work)
            throws IOException
    {
        try {
            return work.call();
        }
        catch (ZipException | ZstdIOException | EOFException e) {
            throw new TrinoException(QFC_BAD_INPUT, "%s cannot be decompressed: %s".formatted(name, requireNonNullElse(e.getMessage(), "it ends too early")), e);
        }
    }

    static final class RecordTooLongException
            extends IOException
    {
        private RecordTooLongException()
        {
            super("the record is longer than the limit of %s characters. A quote may have been left open".formatted(MAX_RECORD_CHARS));
        }
    }
}
