package io.qfc.metastore.manifest;

import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.metastore.definition.PartitionField;

import java.util.List;
import java.util.NavigableSet;
import java.util.OptionalLong;

/// A group of data files with a summary by which it can be skipped, or counted, without listing them. It is immutable.
public sealed interface Manifest
        permits InlineManifest, StoredManifest
{
    FileTotals totals();

    /// The statistics of the live rows of all the files.
    ColumnStatistics statistics(int fieldId);

    /// The greatest of the files' [DataFile#longestTextBytes], if all of them have recorded it.
    OptionalLong longestTextBytes();

    /// False if no file is in this bucket of `field`.
    boolean mayHoldBucket(PartitionField field, int bucket);

    /// False if none of these is the name of one of the files.
    boolean mayHoldAny(NavigableSet<String> names);

    /// Reads the files, unless they are cached.
    List<DataFile> files();
}
