package io.qfc.plugin.planning;

import io.qfc.plugin.config.AggregationSessionProperties;
import io.qfc.plugin.config.ScanSessionProperties;
import io.qfc.plugin.diagnostics.DeclinedException;
import io.qfc.plugin.diagnostics.OfferLog;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.plan.QfcTableHandle;
import io.qfc.plugin.plan.ScanExpression;
import io.qfc.plugin.plan.Stacking;
import io.trino.spi.connector.Assignment;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ProjectionApplicationResult;
import io.trino.spi.expression.Call;
import io.trino.spi.expression.ConnectorExpression;
import io.trino.spi.expression.Variable;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

import static io.trino.plugin.base.projection.ApplyProjectionUtil.extractSupportedProjectedColumns;
import static io.trino.plugin.base.projection.ApplyProjectionUtil.replaceWithNewVariables;
import static java.util.Objects.requireNonNull;

/// Makes the members of rows columns of the scan, so that each is read, filtered and pruned alone.
/// It also makes columns of expressions, which would otherwise stand between the scan and an aggregation.
final class ProjectionPushdown
{
    private static final String OFFER = "column ";

    private ProjectionPushdown() {}

    static Optional<ProjectionApplicationResult<ConnectorTableHandle>> apply(OfferContext context, List<ConnectorExpression> projections, Map<String, ColumnHandle> assignments)
    {
        Plan plan = context.plan();
        if (!ScanSessionProperties.isProjectionPushdownEnabled(context.session()) || !Stacking.PROJECTION.isAllowedOn(plan) || ConditionMerging.isDone(assignments)) {
            return Optional.empty();
        }
        if (!projections.stream().allMatch(projection -> readsOnlyColumns(projection, assignments))) {
            return Optional.empty();
        }
        if (projections.stream().allMatch(Variable.class::isInstance)) {
            return ConditionMerging.apply(context, projections, assignments);
        }

        Map<ConnectorExpression, QfcColumnHandle> inputs = inputColumns(context, projections, assignments);
        if (inputs.keySet().stream().allMatch(Variable.class::isInstance)) {
            return Optional.empty();
        }

        Map<QfcColumnHandle, Assignment> outputs = new LinkedHashMap<>();
        Set<String> names = new HashSet<>(assignments.keySet());
        Map<ConnectorExpression, Variable> replacements = new HashMap<>();
        List<QfcColumnHandle.FromFields> derived = new ArrayList<>();
        inputs.forEach((input, column) -> {
            Assignment assignment = outputs.computeIfAbsent(column, _ -> new Assignment(nameOf(input, column, names), column, column.type()));
            replacements.put(input, new Variable(assignment.getVariable(), column.type()));
            if (!(input instanceof Variable)) {
                derived.add((QfcColumnHandle.FromFields) column);
            }
        });
        return Optional.of(new ProjectionApplicationResult<>(
                new QfcTableHandle(plan.withScan(plan.scan().withDerivedColumns(derived))),
                projections.stream().map(projection -> replaceWithNewVariables(projection, replacements)).toList(),
                List.copyOf(outputs.values()),
                false));
    }

    /// The engine gives a name to an operand that it uses twice, and may offer a part that reads this name without the operand.
    /// It could not take such a part back, even unchanged.
    private static boolean readsOnlyColumns(ConnectorExpression projection, Map<String, ColumnHandle> assignments)
    {
        return extractSupportedProjectedColumns(projection, Variable.class::isInstance).stream()
                .allMatch(part -> assignments.containsKey(((Variable) part).getName()));
    }

    /// The largest parts of the projections that can be columns of the scan, and those columns.
    private static Map<ConnectorExpression, QfcColumnHandle> inputColumns(OfferContext context, List<ConnectorExpression> projections, Map<String, ColumnHandle> assignments)
    {
        ExpressionTranslator translator = context.translator(assignments);
        Map<ConnectorExpression, ScanExpression> calls = AggregationSessionProperties.isAggregationPushdownEnabled(context.session()) ? translateCalls(context.log(), translator, projections) : Map.of();

        Map<ConnectorExpression, QfcColumnHandle> inputs = new LinkedHashMap<>();
        for (ConnectorExpression projection : projections) {
            ScanExpression computed = calls.get(projection);
            if (computed != null) {
                inputs.put(projection, QfcColumnHandle.of(computed, context.definition()));
                continue;
            }
            for (ConnectorExpression part : extractSupportedProjectedColumns(projection, part -> part instanceof Variable || translator.column(part).isPresent())) {
                inputs.put(part, part instanceof Variable variable ? (QfcColumnHandle) requireNonNull(assignments.get(variable.getName())) : translator.column(part).orElseThrow());
            }
        }
        return inputs;
    }

    /// Translates every call if it can. While one is left no aggregation will be offered, and then it is worth taking only
    /// those whose results come as runs or small dictionaries, which make the engine's own work cheap.
    private static Map<ConnectorExpression, ScanExpression> translateCalls(OfferLog log, ExpressionTranslator translator, List<ConnectorExpression> projections)
    {
        Map<ConnectorExpression, ScanExpression> calls = new LinkedHashMap<>();
        boolean allTranslated = true;
        for (ConnectorExpression projection : projections) {
            try {
                if (projection instanceof Call) {
                    calls.put(projection, translator.translate(projection));
                }
            }
            catch (DeclinedException e) {
                log.declined(OFFER + translator.describe(projection), e);
                allTranslated = false;
            }
        }
        if (!allTranslated) {
            calls.values().removeIf(call -> !translator.isCoarse(call));
        }
        calls.keySet().forEach(call -> log.taken(OFFER + translator.describe(call)));
        return calls;
    }

    /// A variable keeps its name, since the column's own may be that of a lambda's argument, which would capture it.
    private static String nameOf(ConnectorExpression input, QfcColumnHandle column, Set<String> taken)
    {
        if (input instanceof Variable variable) {
            return variable.getName();
        }
        String base = column instanceof QfcColumnHandle.Computed ? "expr" : column.name();
        String name = base;
        for (int suffix = taken.size(); !taken.add(name); suffix++) {
            name = base + "_" + suffix;
        }
        return name;
    }
}
