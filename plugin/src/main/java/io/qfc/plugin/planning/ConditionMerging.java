package io.qfc.plugin.planning;

import io.qfc.plugin.config.ScanSessionProperties;
import io.qfc.plugin.expression.function.ConditionBits;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.plan.QfcTableHandle;
import io.qfc.plugin.plan.ScanExpression;
import io.trino.spi.connector.Assignment;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ProjectionApplicationResult;
import io.trino.spi.expression.Call;
import io.trino.spi.expression.ConnectorExpression;
import io.trino.spi.expression.Constant;
import io.trino.spi.expression.FunctionName;
import io.trino.spi.expression.StandardFunctions;
import io.trino.spi.expression.Variable;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

/// Replaces several computed conditions on one column, such as those of a CASE, with one column of [ConditionBits].
///
/// The engine then has to pick each condition out again, which would stand between the scan and an aggregation such as
/// `count_if`. So this waits until it is certain that the engine will offer none.
final class ConditionMerging
{
    private ConditionMerging() {}

    /// Whether the scan's columns have been merged. What the engine offers after that is only the picking out.
    static boolean isDone(Map<String, ColumnHandle> assignments)
    {
        return assignments.values().stream()
                .anyMatch(column -> column instanceof QfcColumnHandle.Computed(String _, ScanExpression.Call call) && call.function().equals(ConditionBits.NAME));
    }

    /// @param projections only variables
    static Optional<ProjectionApplicationResult<ConnectorTableHandle>> apply(OfferContext context, List<ConnectorExpression> projections, Map<String, ColumnHandle> assignments)
    {
        if (!(context.plan() instanceof Plan.Scan scan) || !ScanSessionProperties.isGroupedPagesEnabled(context.session()) || !context.notes().settledPlans().contains(scan)) {
            return Optional.empty();
        }
        // The engine offers them in no fixed order, and would compile its expression anew for each.
        List<Variable> variables = projections.stream()
                .map(Variable.class::cast)
                .distinct()
                .sorted(comparing(variable -> QfcColumnHandle.of(requireNonNull(assignments.get(variable.getName()))).name()))
                .toList();
        List<List<Variable>> mergeable = conditionsByField(variables, assignments);
        if (mergeable.isEmpty()) {
            return Optional.empty();
        }

        List<Assignment> outputs = new ArrayList<>();
        List<QfcColumnHandle.FromFields> merged = new ArrayList<>();
        Map<ConnectorExpression, ConnectorExpression> replacements = new HashMap<>();
        for (List<Variable> conditions : mergeable) {
            List<ScanExpression> expressions = conditions.stream().map(condition -> expression(condition, assignments).orElseThrow()).toList();
            merged.add(QfcColumnHandle.of(new ScanExpression.Call(ConditionBits.NAME, BIGINT, expressions), context.definition()));
            // The column takes over the name of a condition that it replaces.
            Variable bits = new Variable(conditions.getFirst().getName(), BIGINT);
            outputs.add(new Assignment(bits.getName(), merged.getLast(), BIGINT));
            for (int position = 0; position < conditions.size(); position++) {
                replacements.put(conditions.get(position), pickOut(bits, position));
            }
        }
        for (Variable variable : variables) {
            if (!replacements.containsKey(variable)) {
                outputs.add(new Assignment(variable.getName(), requireNonNull(assignments.get(variable.getName())), variable.getType()));
            }
        }
        List<ConnectorExpression> rewritten = projections.stream().map(projection -> replacements.getOrDefault(projection, projection)).toList();
        return Optional.of(new ProjectionApplicationResult<>(new QfcTableHandle(scan.withDerivedColumns(merged)), rewritten, outputs, false));
    }

    /// The computed conditions that read the same single field, where there are several.
    private static List<List<Variable>> conditionsByField(List<Variable> variables, Map<String, ColumnHandle> assignments)
    {
        Map<Set<ScanExpression>, List<Variable>> byFields = new LinkedHashMap<>();
        for (Variable variable : variables) {
            expression(variable, assignments)
                    .filter(expression -> expression.type().equals(BOOLEAN))
                    .map(ScanExpression::inputs)
                    .filter(fields -> fields.size() == 1)
                    .ifPresent(fields -> byFields.computeIfAbsent(fields, _ -> new ArrayList<>()).add(variable));
        }
        return byFields.values().stream().filter(conditions -> conditions.size() > 1 && conditions.size() <= ConditionBits.MAX_CONDITIONS).toList();
    }

    private static Optional<ScanExpression> expression(Variable variable, Map<String, ColumnHandle> assignments)
    {
        return assignments.get(variable.getName()) instanceof QfcColumnHandle.Computed computed ? Optional.of(computed.expression()) : Optional.empty();
    }

    /// `NULLIF(bitwise_and(bits, both), nullBit) <> 0`
    private static ConnectorExpression pickOut(Variable bits, int condition)
    {
        long nullBit = ConditionBits.nullBit(condition);
        Call outcome = new Call(BIGINT, new FunctionName("bitwise_and"), List.of(bits, new Constant(ConditionBits.trueBit(condition) | nullBit, BIGINT)));
        Call known = new Call(BIGINT, StandardFunctions.NULLIF_FUNCTION_NAME, List.of(outcome, new Constant(nullBit, BIGINT)));
        return new Call(BOOLEAN, StandardFunctions.NOT_EQUAL_OPERATOR_FUNCTION_NAME, List.of(known, new Constant(0L, BIGINT)));
    }
}
