package io.qfc.plugin.planning;

import com.google.inject.Inject;
import io.qfc.format.array.GroupingEquality;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.plugin.config.AggregationSessionProperties;
import io.qfc.plugin.expression.function.WideningCast;
import io.qfc.plugin.plan.AggregateCall;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.plan.QfcTableHandle;
import io.qfc.plugin.plan.Stacking;
import io.qfc.plugin.read.ReadOptions;
import io.qfc.plugin.read.TableScanFactory;
import io.qfc.plugin.split.aggregate.AggregationPlanner;
import io.qfc.plugin.transaction.StatementContext;
import io.qfc.plugin.transaction.TableFiles;
import io.qfc.plugin.type.TypeMapping;
import io.trino.spi.connector.AggregateFunction;
import io.trino.spi.connector.AggregationApplicationResult;
import io.trino.spi.connector.Assignment;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.expression.ConnectorExpression;
import io.trino.spi.expression.Variable;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

import static java.util.Objects.requireNonNull;

/// Takes a GROUP BY whose aggregates the scan computes, if that pays.
public final class AggregationPushdown
{
    private final TableScanFactory scans;
    private final AggregationPlanner planner;

    @Inject
    public AggregationPushdown(TableScanFactory scans, AggregationPlanner planner)
    {
        this.scans = requireNonNull(scans, "scans is null");
        this.planner = requireNonNull(planner, "planner is null");
    }

    public Optional<AggregationApplicationResult<ConnectorTableHandle>> apply(
            ConnectorSession session,
            StatementContext statement,
            Plan plan,
            TableFiles files,
            List<AggregateFunction> functions,
            Map<String, ColumnHandle> assignments,
            List<List<ColumnHandle>> groupingSets)
    {
        if (!AggregationSessionProperties.isAggregationPushdownEnabled(session) || !Stacking.AGGREGATION.isAllowedOn(plan) || groupingSets.size() != 1) {
            return Optional.empty();
        }
        List<QfcColumnHandle.FromFields> keys = groupingSets.getFirst().stream().flatMap(column -> toKey(column).stream()).toList();
        List<AggregateCall> calls = functions.stream().flatMap(function -> toCall(function, assignments, files.snapshot().definition()).stream()).toList();
        if (keys.size() < groupingSets.getFirst().size() || calls.size() < functions.size()) {
            return Optional.empty();
        }

        Plan.Aggregate aggregate = new Plan.Aggregate(plan.scan(), keys, calls);
        OptionalLong memory = planner.memoryIfWorthwhile(session, scans.start(ReadOptions.of(session), plan.scan(), files), aggregate);
        if (memory.isEmpty() || !statement.admitAggregation(memory.orElseThrow(), AggregationSessionProperties.maxMemory(session).toBytes())) {
            return Optional.empty();
        }

        List<Assignment> results = aggregate.calls().stream()
                .map(aggregate::result)
                .map(column -> new Assignment(variableName(column), column, column.type()))
                .toList();
        List<ConnectorExpression> projections = calls.stream()
                .map(aggregate::result)
                .<ConnectorExpression>map(column -> new Variable(variableName(column), column.type()))
                .toList();
        return Optional.of(new AggregationApplicationResult<>(new QfcTableHandle(aggregate), projections, results, Map.of(), false));
    }

    private static String variableName(QfcColumnHandle.Aggregated column)
    {
        return "aggregate" + column.position();
    }

    private static Optional<QfcColumnHandle.FromFields> toKey(ColumnHandle column)
    {
        if (column instanceof QfcColumnHandle.FromFields key && GroupingEquality.of(TypeMapping.toStorageType(key.type())).isPresent()) {
            return Optional.of(key);
        }
        return Optional.empty();
    }

    private static Optional<AggregateCall> toCall(AggregateFunction function, Map<String, ColumnHandle> assignments, TableDefinition table)
    {
        if (function.getFilter().isPresent() || !function.getSortItems().isEmpty()) {
            return Optional.empty();
        }
        List<QfcColumnHandle.FromFields> arguments = new ArrayList<>();
        for (ConnectorExpression argument : function.getArguments()) {
            if (!(argument instanceof Variable variable && assignments.get(variable.getName()) instanceof QfcColumnHandle.FromFields column)) {
                return Optional.empty();
            }
            arguments.add(column);
        }

        // A widening cast costs time, and need not change the result, as under sum(integer).
        List<QfcColumnHandle.FromFields> narrowArguments = arguments.stream()
                .map(column -> QfcColumnHandle.of(WideningCast.withoutExactWidening(column.expression()), table))
                .toList();
        AggregateCall narrow = new AggregateCall(function.getFunctionName(), function.isDistinct(), narrowArguments, function.getOutputType());
        if (narrow.bind().filter(bound -> bound.ignoresWidening()).isPresent()) {
            return Optional.of(narrow);
        }
        AggregateCall call = new AggregateCall(function.getFunctionName(), function.isDistinct(), arguments, function.getOutputType());
        return call.bind().isPresent() ? Optional.of(call) : Optional.empty();
    }
}
