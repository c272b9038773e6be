package io.qfc.format.container;

import io.airlift.slice.Slice;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.schema.FieldPath;

import java.util.Map;

/// Writes the data and makes the footer of a file of one version. The frame around them is the caller's.
public interface BodyWriter
{
    /// Appends a batch that has rows.
    ///
    /// @throws UncheckedIOException if storage fails
    void write(RecordBatch batch);

    /// Keeps a rollup, which [#finish] writes after the rows.
    default void addRollup(StoredRollup.Content rollup)
    {
        throw new UnsupportedOperationException("this version of the format has no rollups");
    }

    /// Writes the remaining data, and returns the footer.
    Slice finish(Map<FieldPath, FieldSummary> summaries);

    /// Whether the footer nears one of its limits, so that further rows belong in another file.
    boolean isNearlyFull();

    /// The file offset at which the data encoded so far ends.
    long size();

    long retainedBytes();
}
