package io.qfc.plugin.planning;

import io.qfc.format.array.ValueOrder;
import io.qfc.plugin.diagnostics.DeclinedException;
import io.qfc.plugin.expression.function.EqualityKey;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.plan.TableReference;
import io.qfc.plugin.type.TypeMapping;
import io.trino.plugin.base.expression.ConnectorExpressions;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.expression.ConnectorExpression;
import io.trino.spi.expression.Variable;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/// One of the two scans of a join that the engine offers.
///
/// @param assignments the columns that the join or the rest of the query reads, by the names of their variables
record JoinSide(OfferContext context, Map<String, ColumnHandle> assignments)
{
    Plan plan()
    {
        return context.plan();
    }

    TableReference table()
    {
        return plan().scan().table();
    }

    /// The rows of the whole table.
    long tableRows()
    {
        return context.files().snapshot().rowCount();
    }

    List<QfcColumnHandle> columns()
    {
        return assignments.values().stream().map(QfcColumnHandle::of).distinct().toList();
    }

    /// Whether the expression reads this side and nothing else.
    boolean has(ConnectorExpression expression)
    {
        List<Variable> variables = ConnectorExpressions.extractVariables(expression);
        return !variables.isEmpty() && variables.stream().allMatch(variable -> assignments.containsKey(variable.getName()));
    }

    /// One side of an equality, as a value that a lookup can index.
    QfcColumnHandle.FromFields toKey(ConnectorExpression expression)
            throws DeclinedException
    {
        QfcColumnHandle.FromFields value = translate(expression);
        if (ValueOrder.of(TypeMapping.toStorageType(value.type())).isPresent()) {
            return value;
        }
        return QfcColumnHandle.of(EqualityKey.of(value.expression()), context.definition());
    }

    private QfcColumnHandle.FromFields translate(ConnectorExpression expression)
            throws DeclinedException
    {
        ExpressionTranslator translator = context.translator(assignments);
        Optional<QfcColumnHandle.FromFields> column = translator.column(expression);
        return column.isPresent() ? column.orElseThrow() : QfcColumnHandle.of(translator.translate(expression), context.definition());
    }
}
