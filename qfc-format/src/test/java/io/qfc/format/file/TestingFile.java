package io.qfc.format.file;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.layout.LayoutPrinter;
import io.qfc.format.scan.ScanRequest;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Field;
import io.qfc.format.schema.Schema;
import io.qfc.format.segment.ByteSource;
import io.qfc.format.segment.Coalescing;
import io.qfc.format.segment.SegmentCache;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

import static java.lang.Math.toIntExact;
import static org.assertj.core.api.Assertions.assertThat;

/// A file in memory that records the requests made of it.
public final class TestingFile
        implements ByteSource
{
    private final Slice bytes;
    private final Coalescing coalescing;
    private int requests;
    private long bytesRead;

    private TestingFile(Slice bytes, Coalescing coalescing)
    {
        this.bytes = bytes;
        this.coalescing = coalescing;
    }

    public static Schema schema(DataType... types)
    {
        return Schema.of(IntStream.range(0, types.length).mapToObj(column -> Field.of("c" + column, types[column])).toList());
    }

    public static TestingFile write(Schema schema, WriterOptions options, RecordBatch... batches)
            throws IOException
    {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        QfcWriter writer = QfcWriter.create(output, schema, options);
        for (RecordBatch batch : batches) {
            writer.write(batch);
        }
        assertThat(writer.finish().sizeBytes()).isEqualTo(output.size());
        Slice bytes = Slices.wrappedBuffer(output.toByteArray());
        FileVerifier.verify(ByteSource.of("written.qfc", bytes));
        return new TestingFile(bytes, Coalescing.NONE);
    }

    /// The same file, with no requests recorded.
    public TestingFile on(Coalescing storage)
    {
        return new TestingFile(bytes, storage);
    }

    public Slice bytes()
    {
        return bytes;
    }

    /// Reads the footer, without recording that.
    public QfcFile open()
            throws IOException
    {
        return QfcFile.open(ByteSource.of(name(), bytes));
    }

    public List<RecordBatch> scan(ScanRequest request)
            throws IOException
    {
        List<RecordBatch> batches = new ArrayList<>();
        open().scan(this, request).forEach(batch -> batches.add(batch.load()));
        return batches;
    }

    public List<String> layoutLines()
            throws IOException
    {
        QfcFile file = open();
        List<String> lines = new ArrayList<>();
        file.newScan().walk(file.segments(on(coalescing), SegmentCache.NONE), new LayoutPrinter(id -> file.segment(id).length(), lines::add));
        return lines;
    }

    public int requests()
    {
        return requests;
    }

    public long bytesRead()
    {
        return bytesRead;
    }

    @Override
    public String name()
    {
        return "test.qfc";
    }

    @Override
    public long length()
    {
        return bytes.length();
    }

    @Override
    public Coalescing coalescing()
    {
        return coalescing;
    }

    @Override
    public Slice read(long offset, int length)
    {
        requests++;
        bytesRead += length;
        return bytes.copy(toIntExact(offset), length);
    }
}
