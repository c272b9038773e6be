package io.qfc.plugin.planning.statistics;

import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.trino.spi.statistics.ColumnStatistics;
import io.trino.spi.statistics.Estimate;
import io.trino.spi.statistics.TableStatistics;

/// The statistics of an aggregation's output. Like the engine, it takes keys to be independent.
final class GroupEstimates
{
    private GroupEstimates() {}

    static TableStatistics of(Plan.Aggregate aggregate, TableStatistics input)
    {
        if (aggregate.keys().isEmpty()) {
            return TableStatistics.builder().setRowCount(Estimate.of(1)).build();
        }
        double inputRows = input.getRowCount().getValue();
        double groups = Math.min(inputRows, aggregate.keys().stream().mapToDouble(key -> valueCount(statistics(input, key))).reduce(1, (left, right) -> left * right));
        TableStatistics.Builder output = TableStatistics.builder().setRowCount(TableStatisticsEstimator.estimate(groups));
        for (QfcColumnHandle key : aggregate.keys()) {
            ColumnStatistics column = statistics(input, key);
            output.setColumnStatistics(key, new ColumnStatistics(
                    TableStatisticsEstimator.estimate(column.getNullsFraction().getValue() == 0 ? 0 : 1 / Math.max(1, valueCount(column))),
                    column.getDistinctValuesCount(),
                    TableStatisticsEstimator.estimate(column.getDataSize().getValue() * groups / Math.max(1, inputRows)),
                    column.getRange()));
        }
        return output.build();
    }

    private static ColumnStatistics statistics(TableStatistics input, QfcColumnHandle key)
    {
        return input.getColumnStatistics().getOrDefault(key, ColumnStatistics.empty());
    }

    /// Null included.
    private static double valueCount(ColumnStatistics column)
    {
        return column.getDistinctValuesCount().getValue() + (column.getNullsFraction().getValue() == 0 ? 0 : 1);
    }
}
