package io.qfc.plugin.planning;

import com.google.common.collect.Lists;
import com.google.inject.Inject;
import io.qfc.format.array.GroupingEquality;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.plugin.config.AggregationSessionProperties;
import io.qfc.plugin.diagnostics.DeclinedException;
import io.qfc.plugin.expression.function.WideningCast;
import io.qfc.plugin.plan.AggregateCall;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.plan.QfcTableHandle;
import io.qfc.plugin.plan.Stacking;
import io.qfc.plugin.split.aggregate.AggregationPlanner;
import io.qfc.plugin.transaction.PlanningNotes;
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
import java.util.StringJoiner;
import java.util.function.Function;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

/// Takes a GROUP BY whose aggregates the scan computes, if that pays.
public final class AggregationPushdown
{
    private final AggregationPlanner planner;

    @Inject
    public AggregationPushdown(AggregationPlanner planner)
    {
        this.planner = requireNonNull(planner, "planner is null");
    }

    Answer<AggregationApplicationResult<ConnectorTableHandle>> apply(
            OfferContext context,
            List<AggregateFunction> functions,
            Map<String, ColumnHandle> assignments,
            List<List<ColumnHandle>> groupingSets)
    {
        if (groupingSets.size() != 1 || !(context.plan() instanceof Plan.Scan)) {
            return Answer.unchanged(context.notes());
        }
        List<QfcColumnHandle> keys = Lists.transform(groupingSets.getFirst(), QfcColumnHandle.class::cast);
        return context.log().attempt(describe(functions, assignments, keys), () -> take(context, functions, assignments, keys))
                .orElseGet(() -> leaveToEngine(context, keys));
    }

    private static Answer<AggregationApplicationResult<ConnectorTableHandle>> leaveToEngine(OfferContext context, List<QfcColumnHandle> keys)
    {
        List<QfcColumnHandle.FromFields> groupable = keys.stream().flatMap(key -> toKey(key).stream()).toList();
        return Answer.unchanged(context.notes().withDeclinedGrouping(context.tableId(), groupable.size() == keys.size() ? groupable : List.of()));
    }

    private Answer<AggregationApplicationResult<ConnectorTableHandle>> take(
            OfferContext context,
            List<AggregateFunction> functions,
            Map<String, ColumnHandle> assignments,
            List<QfcColumnHandle> offeredKeys)
            throws DeclinedException
    {
        ConnectorSession session = context.session();
        if (!AggregationSessionProperties.isAggregationPushdownEnabled(session)) {
            throw DeclinedException.turnedOff(AggregationSessionProperties.AGGREGATION_PUSHDOWN_ENABLED);
        }
        if (!Stacking.AGGREGATION.isAllowedOn(context.plan())) {
            throw new DeclinedException("The scan is read bucket by bucket, or filtered by $path.", "Filter by the table's own columns.");
        }

        List<QfcColumnHandle.FromFields> keys = new ArrayList<>();
        for (QfcColumnHandle key : offeredKeys) {
            keys.add(toKey(key).orElseThrow(() -> new DeclinedException("A scan does not group by hidden columns or nested types.", "Group by scalar columns, or by fields of rows.")));
        }
        List<AggregateCall> calls = new ArrayList<>();
        for (AggregateFunction function : functions) {
            calls.add(toCall(function, assignments, context.definition()).orElseThrow(() -> notComputed(function)));
        }

        Plan.Scan scan = context.plan().scan();
        AggregationPlanner.Estimate estimate = planner.estimate(session, context.start(scan), new Plan.Aggregate(scan, keys, calls, false), context.log());
        Plan.Aggregate aggregate = new Plan.Aggregate(scan, keys, calls, estimate.splitCount() == 1);
        PlanningNotes notes = context.notes().withAggregation(estimate.nodeBytes());
        if (notes.aggregationBytes() > AggregationSessionProperties.maxMemory(session).toBytes()) {
            throw new DeclinedException("The query's other aggregations have taken the memory for groups.", AggregationPlanner.RAISE_MEMORY);
        }

        List<Assignment> results = aggregate.calls().stream()
                .map(aggregate::result)
                .map(column -> new Assignment(variableName(column), column, column.type()))
                .toList();
        List<ConnectorExpression> projections = calls.stream()
                .map(aggregate::result)
                .<ConnectorExpression>map(column -> new Variable(variableName(column), column.type()))
                .toList();
        return Answer.of(new AggregationApplicationResult<>(new QfcTableHandle(aggregate), projections, results, Map.of(), false), notes);
    }

    private static DeclinedException notComputed(AggregateFunction function)
    {
        String types = function.getArguments().stream().map(argument -> argument.getType().getBaseName()).collect(joining(", "));
        String call = "%s(%s%s%s)".formatted(function.getFunctionName(), function.isDistinct() ? "DISTINCT " : "", types, function.getSortItems().isEmpty() ? "" : " ORDER BY ...");
        return new DeclinedException("A scan does not compute %s.".formatted(call), "One such aggregate keeps all the others with Trino, so give it a query of its own.");
    }

    private static String describe(List<AggregateFunction> functions, Map<String, ColumnHandle> assignments, List<QfcColumnHandle> keys)
    {
        Function<ConnectorExpression, String> name = argument ->
                argument instanceof Variable variable && assignments.get(variable.getName()) instanceof QfcColumnHandle column ? column.name() : "...";
        StringJoiner offer = new StringJoiner(" ").add("aggregation");
        if (!functions.isEmpty()) {
            offer.add(functions.stream().map(function -> describe(function, Lists.transform(function.getArguments(), name::apply))).collect(joining(", ")));
        }
        if (!keys.isEmpty()) {
            offer.add(keys.stream().map(QfcColumnHandle::name).collect(joining(", ", "GROUP BY ", "")));
        }
        return offer.toString();
    }

    private static String describe(AggregateFunction function, List<String> arguments)
    {
        return "%s(%s%s)".formatted(function.getFunctionName(), function.isDistinct() ? "DISTINCT " : "", arguments.isEmpty() ? "*" : String.join(", ", arguments));
    }

    private static String variableName(QfcColumnHandle.Aggregated column)
    {
        return "aggregate" + column.position();
    }

    private static Optional<QfcColumnHandle.FromFields> toKey(QfcColumnHandle column)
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
