package io.qfc.format.file;

import io.airlift.slice.Slice;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.container.BodyWriter;
import io.qfc.format.container.FieldSummarizer;
import io.qfc.format.container.FieldSummary;
import io.qfc.format.container.FileFrame;
import io.qfc.format.container.FormatVersion;
import io.qfc.format.container.StoredRollup;
import io.qfc.format.schema.Field;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.schema.Schema;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

/// Writes one file to a stream, which stays the caller's to close. Used by one thread.
/// After a failure the writer is unusable and the stream holds no valid file.
public final class QfcWriter
{
    private final OutputStream output;
    private final Schema schema;
    private final FormatVersion version;
    private final BodyWriter body;
    private final FieldSummarizer summarizer;
    private final List<LabelCoder> labelCoders;
    private long rowCount;
    private boolean finished;

    private QfcWriter(OutputStream output, Schema schema, WriterOptions options)
    {
        this.output = output;
        this.schema = schema;
        this.version = options.version();
        this.body = options.newBodyWriter(output, schema);
        this.summarizer = new FieldSummarizer(schema);
        this.labelCoders = schema.fields().stream().map(field -> new LabelCoder(field.storageType())).toList();
    }

    public static QfcWriter create(OutputStream output, Schema schema, WriterOptions options)
            throws IOException
    {
        QfcWriter writer = new QfcWriter(output, schema, options);
        output.write(options.version().magic().getBytes());
        return writer;
    }

    /// Appends rows. The writer may keep the batch's arrays until it finishes.
    ///
    /// @throws LimitExceededException if a value is too large to store
    public void write(RecordBatch batch)
            throws IOException
    {
        checkState(!finished, "the file is finished");
        checkArgument(batch.columns().size() == schema.size(), "the batch has %s columns but the schema has %s", batch.columns().size(), schema.size());
        for (int position = 0; position < schema.size(); position++) {
            Field field = schema.field(position);
            checkArgument(batch.column(position).physicalType() == field.storageType().physicalType(), "column %s does not hold values of type %s", field.name(), field.storageType());
        }
        if (batch.rowCount() == 0) {
            return;
        }
        RecordBatch coded = new RecordBatch(batch.rowCount(), IntStream.range(0, schema.size()).mapToObj(position -> labelCoders.get(position).code(batch.column(position))).toList());
        try {
            body.write(coded);
        }
        catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
        summarizer.add(coded);
        rowCount += batch.rowCount();
    }

    /// Adds a rollup of all the file's rows. Version 1 has none.
    public void addRollup(StoredRollup.Content rollup)
    {
        checkState(!finished, "the file is finished");
        body.addRollup(rollup);
    }

    /// Writes what is buffered, and the footer.
    public FileSummary finish()
            throws IOException
    {
        checkState(!finished, "the file is finished");
        finished = true;
        Map<FieldPath, FieldSummary> summaries = summarizer.build();
        try {
            Slice footer = body.finish(summaries);
            FileFrame.writeTail(output, version, footer);
            output.flush();
            return new FileSummary(version, rowCount, body.size() + footer.length() + FileFrame.TRAILER_BYTES, footer.length(), summaries);
        }
        catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    public long rowCount()
    {
        return rowCount;
    }

    /// The size of the data encoded so far; rows that are still buffered do not count.
    public long writtenBytes()
    {
        return body.size();
    }

    /// Whether the footer nears one of its limits, so that further rows belong in another file.
    public boolean isNearlyFull()
    {
        return body.isNearlyFull();
    }

    public long retainedBytes()
    {
        return body.retainedBytes() + summarizer.retainedBytes() + labelCoders.stream().mapToLong(LabelCoder::retainedBytes).sum();
    }
}
