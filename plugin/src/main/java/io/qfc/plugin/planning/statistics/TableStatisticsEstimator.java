package io.qfc.plugin.planning.statistics;

import com.google.common.collect.Lists;
import com.google.inject.Inject;
import io.qfc.format.expression.Expression;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.ValueSet;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;
import io.qfc.plugin.config.ScanSessionProperties;
import io.qfc.plugin.metadata.TableDefinitionMapper;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.read.ReadOptions;
import io.qfc.plugin.read.SnapshotScan;
import io.qfc.plugin.read.TableScan;
import io.qfc.plugin.read.TableScanFactory;
import io.qfc.plugin.security.RestrictedStatistics;
import io.qfc.plugin.transaction.StatementContext;
import io.qfc.plugin.transaction.TableFiles;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.statistics.ColumnStatistics;
import io.trino.spi.statistics.DoubleRange;
import io.trino.spi.statistics.Estimate;
import io.trino.spi.statistics.TableStatistics;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

import static java.util.Objects.requireNonNull;

/// The statistics of the rows that a scan returns. Since the scan enforces
/// filters, the planner no longer sees them, and these statistics must account for them.
public final class TableStatisticsEstimator
{
    /// About as many keys as a dynamic filter lists one by one.
    private static final double MIN_CHANGED_TABLE_ROWS = 100_000;

    private final TableScanFactory scans;
    private final TableDefinitionMapper definitions;

    @Inject
    public TableStatisticsEstimator(TableScanFactory scans, TableDefinitionMapper definitions)
    {
        this.scans = requireNonNull(scans, "scans is null");
        this.definitions = requireNonNull(definitions, "definitions is null");
    }

    /// What the engine is told.
    public TableStatistics get(ConnectorSession session, StatementContext statement, Plan plan, TableFiles files)
    {
        if (!ScanSessionProperties.isStatisticsEnabled(session)) {
            return TableStatistics.empty();
        }
        TableStatistics statistics = ofPlan(session, statement, plan, files);
        if (statement.changesRowsOf(plan.scan().table().id())) {
            statistics = ofChangedTable(statistics);
        }
        return statement.isRestricted() ? RestrictedStatistics.withoutBounds(statistics) : statistics;
    }

    private TableStatistics ofPlan(ConnectorSession session, StatementContext statement, Plan plan, TableFiles files)
    {
        return switch (plan) {
            case Plan.Scan scan -> ofScan(session, statement, scan, files);
            case Plan.Aggregate aggregate -> GroupEstimates.of(aggregate, ofPlan(session, statement, aggregate.source(), files));
            case Plan.TopN topN -> limited(topN, topN.count(), ofPlan(session, statement, topN.source(), files));
            case Plan.Limit limit -> limited(limit, limit.count(), ofPlan(session, statement, limit.source(), files));
        };
    }

    /// Makes the table that a MERGE changes look larger than a small source, so that the engine builds its join from the source.
    /// Only then does the scan get the source's keys as a dynamic filter, which is what lets upserts of other keys commit beside it.
    private static TableStatistics ofChangedTable(TableStatistics statistics)
    {
        if (!(statistics.getRowCount().getValue() < MIN_CHANGED_TABLE_ROWS)) {
            return statistics;
        }
        return new TableStatistics(Estimate.of(MIN_CHANGED_TABLE_ROWS), statistics.getColumnStatistics());
    }

    /// For the connector's own decisions, whether or not the engine is given statistics.
    public TableStatistics ofScan(ConnectorSession session, StatementContext statement, Plan.Scan scan, TableFiles files)
    {
        return statement.cachedStatistics(scan, () -> estimate(scans.start(ReadOptions.of(session), scan, files)));
    }

    /// Without a guarantee no row need be left out. The engine then keeps its own limit above the scan, and estimates that.
    private static TableStatistics limited(Plan plan, long count, TableStatistics source)
    {
        if (!plan.guaranteed() || source.getRowCount().getValue() <= count) {
            return source;
        }
        TableStatistics.Builder limited = TableStatistics.builder().setRowCount(Estimate.of((double) count));
        source.getColumnStatistics().forEach((column, values) -> limited.setColumnStatistics(column, new ColumnStatistics(
                values.getNullsFraction(),
                estimate(Math.min((double) count, values.getDistinctValuesCount().getValue())),
                estimate(values.getDataSize().getValue() * count / source.getRowCount().getValue()),
                values.getRange())));
        return limited.build();
    }

    private TableStatistics estimate(SnapshotScan scan)
    {
        TableScan tableScan = scan.tableScan();
        SnapshotDistributions distributions = new SnapshotDistributions(scan);
        RowPredicate filter = tableScan.compiler().compile(tableScan.plan().filter());

        MatchingBounds bounds = new MatchingBounds(scan.snapshot(), tableScan.filter());
        Map<Expression, ValueSet> domains = new HashMap<>();
        for (RowPredicate conjunct : filter.conjuncts()) {
            if (conjunct instanceof RowPredicate.Test(Expression input, ValueSet set)) {
                domains.putIfAbsent(input, set);
            }
        }
        JoinEstimates joins = new JoinEstimates(tableScan, distributions, domains);
        double rowCount = new RowCountEstimator(scan, filter, distributions).estimate() * joins.rowFactor();
        TableStatistics.Builder statistics = TableStatistics.builder().setRowCount(Estimate.of(rowCount));
        List<QfcColumnHandle.Stored> stored = Lists.transform(tableScan.definition().columns(), definitions::toHandle);
        for (QfcColumnHandle.FromFields column : Stream.concat(stored.stream(), tableScan.plan().derivedColumns().stream()).toList()) {
            scan.cancellation().check();
            Expression values = tableScan.compiler().compile(column.expression());
            statistics.setColumnStatistics(column, describe(joins.distribution(column, values), bounds.range(values), Optional.ofNullable(domains.get(values)), rowCount));
        }
        return statistics.build();
    }

    /// @param domain what the filter says about this column; others are taken to be independent of it
    private static ColumnStatistics describe(ValueDistribution values, Optional<DoubleRange> range, Optional<ValueSet> domain, double rowCount)
    {
        double nullFraction = domain.map(set -> set.nullAllowed() ? values.nullFraction() / Math.max(values.rowFraction(set), Double.MIN_NORMAL) : 0).orElseGet(values::nullFraction);
        nullFraction = rowCount == 0 ? 1 : Math.min(1, nullFraction);
        double nonNullRows = Double.isNaN(nullFraction) ? rowCount : rowCount * (1 - nullFraction);
        double distinct = Math.min(Math.rint(values.distinct() * domain.map(values::valueShare).orElse(1.0)), nonNullRows);
        double bytesPerValue = values.statistics().valueBytes().boundValue()
                .map(bytes -> bytes / Math.max(1, values.statistics().rowCount() * values.nonNullFraction()))
                .orElse(Double.NaN);

        PhysicalType physicalType = values.type().physicalType();
        boolean variableWidth = physicalType == PhysicalType.BINARY || physicalType == PhysicalType.LIST || physicalType == PhysicalType.STRUCT;
        return ColumnStatistics.builder()
                .setNullsFraction(estimate(nullFraction))
                .setDistinctValuesCount(estimate(Math.max(distinct, Math.min(1, nonNullRows))))
                .setDataSize(estimate(variableWidth ? bytesPerValue * nonNullRows : Double.NaN))
                .setRange(range.filter(_ -> nonNullRows > 0 && hasRange(values.type())).flatMap(whole -> domain.isEmpty() ? Optional.of(whole) : span(values.type(), whole, domain.orElseThrow())))
                .build();
    }

    private static Optional<DoubleRange> span(DataType type, DoubleRange whole, ValueSet domain)
    {
        return domain.ranges().stream().flatMap(range -> NumberLine.intersect(type, whole, range).stream()).reduce(DoubleRange::union);
    }

    /// Whether the planner has a number line for the type.
    private static boolean hasRange(DataType type)
    {
        return switch (type) {
            case DataType.Primitive.INTERVAL, DataType.Primitive.INTERVAL_MONTHS -> false;
            case DataType.Time _ -> false;
            default -> true;
        };
    }

    static Estimate estimate(double value)
    {
        return Double.isNaN(value) ? Estimate.unknown() : Estimate.of(value);
    }
}
