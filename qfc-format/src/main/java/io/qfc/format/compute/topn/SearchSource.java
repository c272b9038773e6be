package io.qfc.format.compute.topn;

import io.qfc.format.layout.RowRange;
import io.qfc.format.scan.FieldReaders;
import io.qfc.format.scan.ScanRequest;
import io.qfc.format.statistics.ColumnStatistics;

/// Rows of one file that take part in a [TopNSearch].
public interface SearchSource
{
    RowRange rows();

    /// What is known of a sort key without opening the file, over these rows or more.
    ColumnStatistics statistics(int key);

    /// Called at most once.
    Opened open();

    /// @param request has the sort keys as its columns, and no limit
    record Opened(FieldReaders readers, ScanRequest request) {}
}
