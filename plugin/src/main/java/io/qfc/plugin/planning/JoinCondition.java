package io.qfc.plugin.planning;

import io.qfc.plugin.diagnostics.DeclinedException;
import io.qfc.plugin.expression.function.EqualityKey;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.type.TypeMapping;
import io.trino.plugin.base.expression.ConnectorExpressions;
import io.trino.spi.expression.Call;
import io.trino.spi.expression.ConnectorExpression;
import io.trino.spi.expression.StandardFunctions;
import io.trino.spi.type.Type;

import java.util.ArrayList;
import java.util.List;

import static java.util.Comparator.comparing;

/// The condition of a join, taken apart.
///
/// @param largeKeys each must equal the one of `smallKeys` at its position
/// @param others the conjuncts that are no such equality
record JoinCondition(List<QfcColumnHandle.FromFields> largeKeys, List<QfcColumnHandle.FromFields> smallKeys, List<ConnectorExpression> others)
{
    static JoinCondition of(ConnectorExpression condition, JoinSide large, JoinSide small)
            throws DeclinedException
    {
        List<Equality> equalities = new ArrayList<>();
        List<ConnectorExpression> others = new ArrayList<>();
        for (ConnectorExpression conjunct : ConnectorExpressions.extractConjuncts(condition)) {
            List<ConnectorExpression> operands = isEqualityOfKeys(conjunct) ? ((Call) conjunct).getArguments() : List.of();
            if (!operands.isEmpty() && large.has(operands.getLast())) {
                operands = operands.reversed();
            }
            if (!operands.isEmpty() && large.has(operands.getFirst()) && small.has(operands.getLast())) {
                equalities.add(new Equality(large.toKey(operands.getFirst()), small.toKey(operands.getLast())));
            }
            else {
                others.add(conjunct);
            }
        }
        if (equalities.isEmpty()) {
            throw new DeclinedException("Its condition has no equality of values from the two sides.", "Compare a column of each side with =.");
        }

        // One order lets queries that differ in theirs share a lookup.
        equalities.sort(comparing(equality -> equality.small().name()));
        return new JoinCondition(equalities.stream().map(Equality::large).toList(), equalities.stream().map(Equality::small).toList(), others);
    }

    private static boolean isEqualityOfKeys(ConnectorExpression conjunct)
    {
        if (!(conjunct instanceof Call call) || !call.getFunctionName().equals(StandardFunctions.EQUAL_OPERATOR_FUNCTION_NAME)) {
            return false;
        }
        Type type = call.getArguments().getFirst().getType();
        return type.equals(call.getArguments().getLast().getType()) && TypeMapping.isStorable(type) && EqualityKey.supports(TypeMapping.toStorageType(type));
    }

    private record Equality(QfcColumnHandle.FromFields large, QfcColumnHandle.FromFields small) {}
}
