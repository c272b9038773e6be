package io.qfc.plugin.security;

import io.trino.spi.statistics.ColumnStatistics;
import io.trino.spi.statistics.TableStatistics;

import java.util.Optional;

/// The statistics for a statement that is under a row filter or a column mask.
public final class RestrictedStatistics
{
    private RestrictedStatistics() {}

    /// A column's bounds are values of its rows, which `SHOW STATS` would print although the user may not see them.
    /// The estimated counts stay, since the planner cannot order joins without them.
    public static TableStatistics withoutBounds(TableStatistics statistics)
    {
        TableStatistics.Builder restricted = TableStatistics.builder().setRowCount(statistics.getRowCount());
        statistics.getColumnStatistics().forEach((column, all) -> restricted.setColumnStatistics(
                column,
                new ColumnStatistics(all.getNullsFraction(), all.getDistinctValuesCount(), all.getDataSize(), Optional.empty())));
        return restricted.build();
    }
}
