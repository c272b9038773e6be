package io.qfc.plugin.pushdown;

import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.config.AggregationSessionProperties;
import io.qfc.plugin.config.ScanSessionProperties;
import io.qfc.plugin.handle.QfcColumnHandle;
import io.qfc.plugin.handle.QfcTableHandle;
import io.qfc.plugin.handle.Term;
import io.trino.spi.connector.Assignment;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ProjectionApplicationResult;
import io.trino.spi.expression.Call;
import io.trino.spi.expression.ConnectorExpression;
import io.trino.spi.expression.Variable;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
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
            QfcTableHandle table,
            Snapshot snapshot,
            List<ConnectorExpression> projections,
            Map<String, ColumnHandle> assignments)
    {
        if (!ScanSessionProperties.isProjectionPushdownEnabled(session) || table.pushdown().grouping().isPresent()) {
            return Optional.empty();
        }
        TermTranslator translator = new TermTranslator(session, snapshot, assignments);
        Map<ConnectorExpression, QfcColumnHandle> computed = AggregationSessionProperties.isAggregationPushdownEnabled(session) ? computedColumns(projections, translator) : Map.of();
        Set<ConnectorExpression> inputs = projections.stream()
                .flatMap(projection -> computed.containsKey(projection) ? Stream.of(projection) : extractSupportedProjectedColumns(projection, part -> part instanceof Variable || translator.column(part).isPresent()).stream())
                .collect(toImmutableSet());
        if (inputs.stream().allMatch(Variable.class::isInstance)) {
            return Optional.empty();
        }

        Map<QfcColumnHandle, Assignment> columns = new LinkedHashMap<>();
        Set<String> names = new HashSet<>(assignments.keySet());
        Map<ConnectorExpression, Variable> replacements = new HashMap<>();
        for (ConnectorExpression input : inputs) {
            QfcColumnHandle column = input instanceof Variable variable ? (QfcColumnHandle) requireNonNull(assignments.get(variable.getName())) : translator.column(input).orElseGet(() -> requireNonNull(computed.get(input)));
            Assignment assignment = columns.computeIfAbsent(column, _ -> new Assignment(nameOf(input, column, names), column, column.type()));
            replacements.put(input, new Variable(assignment.getVariable(), column.type()));
        }
        return Optional.of(new ProjectionApplicationResult<>(
                table.withPushdown(table.pushdown().withDerivedColumns(columns.keySet().stream().filter(column -> !column.memberIds().isEmpty() || column.term().isPresent()).toList())),
                projections.stream().map(projection -> replaceWithNewVariables(projection, replacements)).toList(),
                List.copyOf(columns.values()),
                false));
    }

    /// A column for every call, or for none: while one is left, no aggregation can be pushed anyway.
    private static Map<ConnectorExpression, QfcColumnHandle> computedColumns(List<ConnectorExpression> projections, TermTranslator translator)
    {
        Map<ConnectorExpression, QfcColumnHandle> columns = new HashMap<>();
        for (ConnectorExpression projection : projections) {
            if (projection instanceof Call) {
                Optional<Term> term = translator.translate(projection);
                if (term.isEmpty()) {
                    return Map.of();
                }
                columns.put(projection, QfcColumnHandle.computed(term.orElseThrow()));
            }
        }
        return columns;
    }

    /// A variable keeps its name, since the column's own may be that of a lambda's argument, which would capture it.
    private static String nameOf(ConnectorExpression input, QfcColumnHandle column, Set<String> taken)
    {
        if (input instanceof Variable variable) {
            return variable.getName();
        }
        String name = column.term().isPresent() ? "expr" : column.name();
        while (!taken.add(name)) {
            name += "_";
        }
        return name;
    }
}
