package io.qfc.plugin.planning;

import io.qfc.format.array.ValueOrder;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.plugin.diagnostics.DeclinedException;
import io.qfc.plugin.error.Cancellation;
import io.qfc.plugin.plan.ExpressionFormatter;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.plan.ScanExpression;
import io.qfc.plugin.type.TypeMapping;
import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.expression.Call;
import io.trino.spi.expression.ConnectorExpression;
import io.trino.spi.expression.Constant;
import io.trino.spi.expression.FieldDereference;
import io.trino.spi.expression.Lambda;
import io.trino.spi.expression.StandardFunctions;
import io.trino.spi.expression.Variable;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

import static io.trino.spi.type.TypeUtils.writeNativeValue;

/// Writes the engine's expressions in the form of a scan's, whether or not a scan can compute them.
final class ExpressionConverter
{
    /// These keep the time of one batch short, and the recursion of the planner and of the handle's JSON shallow.
    private static final int MAX_SIZE = 1000;
    private static final int MAX_DEPTH = 100;
    /// A computed column is written out wherever it is used, so a stack of views could double an expression at every
    /// level. With this limit on what is written out, a handle grows in proportion to the query's text.
    private static final int MAX_INLINED_SIZE = 100;
    private static final Set<String> TAKE_A_LIST = Set.of("$in", "width_bucket");

    private final TableDefinition table;
    private final Map<String, ColumnHandle> assignments;

    ExpressionConverter(TableDefinition table, Map<String, ColumnHandle> assignments)
    {
        this.table = table;
        this.assignments = assignments;
    }

    /// Declines unless every value in the expression is JSON, or of a type that the format can order.
    ScanExpression convert(ConnectorExpression expression)
            throws DeclinedException
    {
        Cancellation.checkNotInterrupted();
        if (expression instanceof Constant constant && constant.getValue() instanceof int[] codePoints) {
            // The engine has a type of its own for the characters to trim.
            return ScanExpression.Constant.text(new String(codePoints, 0, codePoints.length));
        }
        Type type = expression.getType();
        boolean isJsonColumn = type.getBaseName().equals(StandardTypes.JSON) && column(expression).isPresent();
        if (!isJsonColumn && (!TypeMapping.isStorable(type) || ValueOrder.of(TypeMapping.toStorageType(type)).isEmpty())) {
            throw new DeclinedException("A scan does not compute with values of type %s.".formatted(type.getBaseName()), ExpressionTranslator.STORE_THE_RESULT);
        }

        return switch (expression) {
            case Constant constant -> ScanExpression.Constant.of(type, constant.getValue());
            case Call call -> convertCall(call);
            default -> inline(expression);
        };
    }

    /// A stored or computed column, or a member of one that is reached through rows alone.
    Optional<QfcColumnHandle.FromFields> column(ConnectorExpression expression)
    {
        if (expression instanceof Variable variable && assignments.get(variable.getName()) instanceof QfcColumnHandle.FromFields column) {
            return Optional.of(column);
        }
        if (expression instanceof FieldDereference dereference && column(dereference.getTarget()).orElse(null) instanceof QfcColumnHandle.Stored row) {
            int memberId = table.fileSchema().field(row.fieldId()).ids().children().get(dereference.getField()).id();
            return Optional.of(QfcColumnHandle.of(new ScanExpression.Field(memberId, dereference.getType()), table));
        }
        return Optional.empty();
    }

    private ScanExpression inline(ConnectorExpression expression)
            throws DeclinedException
    {
        ScanExpression inlined = column(expression)
                .orElseThrow(() -> new DeclinedException("It reads a value that is no column of the table's rows, such as an aggregate or a path.", "Nothing is needed if few rows get that far."))
                .expression();
        if (inlined.size() > MAX_INLINED_SIZE) {
            throw tooLarge();
        }
        return inlined;
    }

    private ScanExpression convertCall(Call call)
            throws DeclinedException
    {
        String function = call.getFunctionName().getName();
        if (call.getFunctionName().getCatalogSchema().isPresent()) {
            throw new DeclinedException("A scan does not compute the functions of a catalog.", ExpressionTranslator.STORE_THE_RESULT);
        }
        if (function.equals("$try") && call.getArguments().getFirst() instanceof Lambda attempt) {
            // A scan takes only what cannot fail.
            return convert(attempt.getBody());
        }

        List<ScanExpression> arguments = new ArrayList<>();
        for (ConnectorExpression argument : call.getArguments()) {
            boolean isList = argument.getType() instanceof ArrayType && TAKE_A_LIST.contains(function) && !arguments.isEmpty();
            arguments.add(isList ? convertList(argument) : convert(argument));
        }
        return checkSize(new ScanExpression.Call(function, call.getType(), arguments));
    }

    /// The list of an IN or the bins of `width_bucket`, as one constant array.
    private static ScanExpression convertList(ConnectorExpression list)
            throws DeclinedException
    {
        if (list instanceof Constant constant && constant.getValue() instanceof Block members) {
            return ScanExpression.Constant.of(list.getType(), members);
        }
        if (!(list instanceof Call array)
                || !array.getFunctionName().equals(StandardFunctions.ARRAY_CONSTRUCTOR_FUNCTION_NAME)
                || !array.getArguments().stream().allMatch(Constant.class::isInstance)) {
            throw new DeclinedException("The list has members that are not constants.", "Write it with comparisons.");
        }

        Type type = ((ArrayType) list.getType()).getElementType();
        BlockBuilder members = type.createBlockBuilder(null, array.getArguments().size());
        array.getArguments().forEach(member -> writeNativeValue(type, members, ((Constant) member).getValue()));
        return ScanExpression.Constant.of(list.getType(), members.build());
    }

    static ScanExpression.Call checkSize(ScanExpression.Call call)
            throws DeclinedException
    {
        if (call.size() > MAX_SIZE || call.depth() > MAX_DEPTH) {
            throw tooLarge();
        }
        return call;
    }

    private static DeclinedException tooLarge()
    {
        return new DeclinedException("The expression is too large.", ExpressionTranslator.STORE_THE_RESULT);
    }

    /// The expression as SQL, or as much of it as can be had.
    String describe(ConnectorExpression expression)
    {
        try {
            return new ExpressionFormatter(table).format(convert(expression));
        }
        catch (DeclinedException _) {
            return expression instanceof Call call ? call.getFunctionName().getName().replace("$", "") + "(...)" : "...";
        }
    }
}
