package io.qfc.plugin.planning;

import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.config.AggregationSessionProperties;
import io.qfc.plugin.config.ScanSessionProperties;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.plan.QfcTableHandle;
import io.qfc.plugin.plan.ScanExpression;
import io.qfc.plugin.plan.Stacking;
import io.trino.spi.connector.Assignment;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorSession;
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
public final class ProjectionPushdown
{
    private ProjectionPushdown() {}

    public static Optional<ProjectionApplicationResult<ConnectorTableHandle>> apply(
            ConnectorSession session,
            Plan plan,
            Snapshot snapshot,
            List<ConnectorExpression> projections,
            Map<String, ColumnHandle> assignments)
    {
        if (!ScanSessionProperties.isProjectionPushdownEnabled(session) || !Stacking.PROJECTION.isAllowedOn(plan)) {
            return Optional.empty();
        }
        Map<ConnectorExpression, QfcColumnHandle> inputs = inputColumns(session, snapshot, projections, assignments);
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

    /// The largest parts of the projections that can be columns of the scan, and those columns.
    private static Map<ConnectorExpression, QfcColumnHandle> inputColumns(
            ConnectorSession session,
            Snapshot snapshot,
            List<ConnectorExpression> projections,
            Map<String, ColumnHandle> assignments)
    {
        ExpressionTranslator translator = new ExpressionTranslator(session, snapshot, assignments);
        Map<ConnectorExpression, ScanExpression> calls = AggregationSessionProperties.isAggregationPushdownEnabled(session) ? translateCalls(projections, translator) : Map.of();

        Map<ConnectorExpression, QfcColumnHandle> inputs = new LinkedHashMap<>();
        for (ConnectorExpression projection : projections) {
            ScanExpression computed = calls.get(projection);
            if (computed != null) {
                inputs.put(projection, QfcColumnHandle.of(computed, snapshot.definition()));
                continue;
            }
            for (ConnectorExpression part : extractSupportedProjectedColumns(projection, part -> part instanceof Variable || translator.column(part).isPresent())) {
                inputs.put(part, part instanceof Variable variable ? (QfcColumnHandle) requireNonNull(assignments.get(variable.getName())) : translator.column(part).orElseThrow());
            }
        }
        return inputs;
    }

    /// Translates every call or none: while one is left, no aggregation can be pushed anyway.
    private static Map<ConnectorExpression, ScanExpression> translateCalls(List<ConnectorExpression> projections, ExpressionTranslator translator)
    {
        Map<ConnectorExpression, ScanExpression> calls = new HashMap<>();
        for (ConnectorExpression projection : projections) {
            if (projection instanceof Call) {
                Optional<ScanExpression> translated = translator.translate(projection);
                if (translated.isEmpty()) {
                    return Map.of();
                }
                calls.put(projection, translated.orElseThrow());
            }
        }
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
