package io.qfc.plugin.pushdown;

import io.qfc.plugin.config.ScanSessionProperties;
import io.qfc.plugin.handle.QfcColumnHandle;
import io.qfc.plugin.handle.QfcTableHandle;
import io.trino.spi.connector.Assignment;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ProjectionApplicationResult;
import io.trino.spi.expression.ConnectorExpression;
import io.trino.spi.expression.Variable;

import java.util.Collection;
import java.util.HashMap;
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
public final class ProjectionPushdown
{
    private ProjectionPushdown() {}

    public static Optional<ProjectionApplicationResult<ConnectorTableHandle>> apply(
            ConnectorSession session,
            QfcTableHandle table,
            List<ConnectorExpression> projections,
            Map<String, ColumnHandle> assignments)
    {
        if (!ScanSessionProperties.isProjectionPushdownEnabled(session)) {
            return Optional.empty();
        }
        TermTranslator translator = new TermTranslator(session, table.definition(), assignments);
        Set<ConnectorExpression> inputs = projections.stream()
                .flatMap(projection -> extractSupportedProjectedColumns(projection, part -> part instanceof Variable || translator.column(part).isPresent()).stream())
                .collect(toImmutableSet());
        if (inputs.stream().allMatch(Variable.class::isInstance)) {
            return Optional.empty();
        }

        Map<QfcColumnHandle, Assignment> columns = new LinkedHashMap<>();
        Map<ConnectorExpression, Variable> replacements = new HashMap<>();
        for (ConnectorExpression input : inputs) {
            QfcColumnHandle column = input instanceof Variable variable ? (QfcColumnHandle) requireNonNull(assignments.get(variable.getName())) : translator.column(input).orElseThrow();
            Assignment assignment = columns.computeIfAbsent(column, _ -> new Assignment(uniqueName(column, columns.values()), column, column.type()));
            replacements.put(input, new Variable(assignment.getVariable(), column.type()));
        }
        return Optional.of(new ProjectionApplicationResult<>(
                table.withPushdown(table.pushdown().withDerivedColumns(columns.keySet().stream().filter(column -> !column.memberIds().isEmpty()).toList())),
                projections.stream().map(projection -> replaceWithNewVariables(projection, replacements)).toList(),
                List.copyOf(columns.values()),
                false));
    }

    /// A column may be called what a member's dotted path is.
    private static String uniqueName(QfcColumnHandle column, Collection<Assignment> taken)
    {
        Set<String> names = taken.stream().map(Assignment::getVariable).collect(toImmutableSet());
        return Stream.iterate(column.name(), name -> name + "_").filter(name -> !names.contains(name)).findFirst().orElseThrow();
    }
}
