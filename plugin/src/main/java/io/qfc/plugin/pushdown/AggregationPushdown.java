package io.qfc.plugin.pushdown;

import com.google.inject.Inject;
import io.qfc.format.array.GroupingEquality;
import io.qfc.format.schema.DataType;
import io.qfc.plugin.aggregate.AggregationPlanner;
import io.qfc.plugin.config.AggregationSessionProperties;
import io.qfc.plugin.function.SafeCalls;
import io.qfc.plugin.handle.Grouping;
import io.qfc.plugin.handle.Pushdown;
import io.qfc.plugin.handle.QfcColumnHandle;
import io.qfc.plugin.handle.QfcTableHandle;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

import static java.util.Objects.requireNonNull;

/// Takes a GROUP BY whose aggregates the format computes, if that pays. There is one for each transaction.
public final class AggregationPushdown
{
    private final AggregationPlanner planner;
    /// By query id. A query's pushed aggregations share one budget, since none of them can spill.
    private final Map<String, Long> reservedBytes = new HashMap<>();

    @Inject
    public AggregationPushdown(AggregationPlanner planner)
    {
        this.planner = requireNonNull(planner, "planner is null");
    }

    public Optional<AggregationApplicationResult<ConnectorTableHandle>> apply(
            ConnectorSession session,
            QfcTableHandle table,
            List<AggregateFunction> functions,
            Map<String, ColumnHandle> assignments,
            List<List<ColumnHandle>> groupingSets)
    {
        Pushdown pushdown = table.pushdown();
        if (!AggregationSessionProperties.isAggregationPushdownEnabled(session) || !pushdown.equals(pushdown.beforeGrouping()) || !pushdown.paths().isAll() || groupingSets.size() != 1) {
            return Optional.empty();
        }
        List<QfcColumnHandle> keys = groupingSets.getFirst().stream().map(QfcColumnHandle.class::cast).toList();
        List<Grouping.Measure> measures = functions.stream().flatMap(function -> measure(function, assignments).stream()).toList();
        if (measures.size() < functions.size() || !keys.stream().allMatch(key -> storageType(key).flatMap(GroupingEquality::of).isPresent())) {
            return Optional.empty();
        }
        Grouping grouping = new Grouping(keys, measures, Optional.empty());
        QfcTableHandle grouped = table.withPushdown(pushdown.withGrouping(grouping));
        OptionalLong bytes = planner.expectedMemory(session, grouped);
        if (bytes.isEmpty() || !reserve(session, bytes.orElseThrow())) {
            return Optional.empty();
        }

        List<Assignment> outputs = new ArrayList<>();
        for (Grouping.Measure measure : grouping.measures()) {
            outputs.add(new Assignment("aggregate" + outputs.size(), Grouping.output(measure, outputs.size()), measure.type()));
        }
        List<ConnectorExpression> projections = measures.stream()
                .<ConnectorExpression>map(measure -> new Variable(outputs.get(grouping.measures().indexOf(measure)).getVariable(), measure.type()))
                .toList();
        return Optional.of(new AggregationApplicationResult<>(grouped, projections, outputs, Map.of(), false));
    }

    private synchronized boolean reserve(ConnectorSession session, long bytes)
    {
        long total = reservedBytes.getOrDefault(session.getQueryId(), 0L) + bytes;
        if (total > AggregationSessionProperties.maxMemory(session).toBytes()) {
            return false;
        }
        reservedBytes.put(session.getQueryId(), total);
        return true;
    }

    private static Optional<Grouping.Measure> measure(AggregateFunction function, Map<String, ColumnHandle> assignments)
    {
        if (function.getFilter().isPresent() || !function.getSortItems().isEmpty()) {
            return Optional.empty();
        }
        List<QfcColumnHandle> arguments = new ArrayList<>();
        for (ConnectorExpression argument : function.getArguments()) {
            if (!(argument instanceof Variable variable && assignments.get(variable.getName()) instanceof QfcColumnHandle column && column.isFromFields())) {
                return Optional.empty();
            }
            arguments.add(column);
        }

        // A widening cast costs time and may not change the result, as under sum(integer)
        List<QfcColumnHandle> narrowArguments = arguments.stream()
                .map(column -> column.term().map(SafeCalls::withoutExactWidening).map(QfcColumnHandle::computed).orElse(column))
                .toList();
        Grouping.Measure narrow = new Grouping.Measure(function.getFunctionName(), function.isDistinct(), narrowArguments, function.getOutputType());
        if (narrow.function().filter(bound -> bound.ignoresWidening()).isPresent()) {
            return Optional.of(narrow);
        }
        Grouping.Measure measure = new Grouping.Measure(function.getFunctionName(), function.isDistinct(), arguments, function.getOutputType());
        return measure.function().isPresent() ? Optional.of(measure) : Optional.empty();
    }

    private static Optional<DataType> storageType(QfcColumnHandle column)
    {
        return column.isFromFields() ? Optional.of(TypeMapping.toStorageType(column.type())) : Optional.empty();
    }
}
