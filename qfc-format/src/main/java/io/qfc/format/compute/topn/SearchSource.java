package io.qfc.format.compute.topn;

import io.qfc.format.layout.RowRange;
import io.qfc.format.scan.FieldReaders;
import io.qfc.format.scan.ScanRequest;
import io.qfc.format.statistics.ColumnStatistics;

/// Rows of one file that take part in a [TopNSearch].
public interface SearchSource
{
    RowRange rows();

    /// The statistics of a sort key that are known without opening the file. They may cover more of the file than [#rows].
    ColumnStatistics statistics(int key);

    /// Opens the file. A search calls this at most once, and not at all if the statistics rule the rows out.
    Opened open();

    /// @param request a request that has the sort keys as its columns, and no limit
    record Opened(FieldReaders readers, ScanRequest request) {}
}
