package io.qfc.plugin.planning;

import com.google.common.collect.Lists;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.metastore.definition.FileSchema;
import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.error.Cancellation;
import io.qfc.plugin.expression.ExpressionCompiler;
import io.qfc.plugin.expression.function.BoundFunction;
import io.qfc.plugin.expression.function.ExactArithmetic;
import io.qfc.plugin.expression.function.FunctionLibrary;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.plan.ScanExpression;
import io.qfc.plugin.type.TypeMapping;
import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.expression.Call;
import io.trino.spi.expression.ConnectorExpression;
import io.trino.spi.expression.Constant;
import io.trino.spi.expression.FieldDereference;
import io.trino.spi.expression.StandardFunctions;
import io.trino.spi.expression.Variable;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.TimestampType;
import io.trino.spi.type.TimestampWithTimeZoneType;
import io.trino.spi.type.Type;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.TypeUtils.writeNativeValue;
import static io.trino.spi.type.VarcharType.VARCHAR;

/// Translates the engine's expressions to a scan's, where a scan of one snapshot can compute them exactly and without failing.
final class ExpressionTranslator
{
    /// These keep the time of one batch short, and the recursion of the planner and of the handle's JSON shallow.
    private static final int MAX_SIZE = 1000;
    private static final int MAX_DEPTH = 100;
    /// A computed column is written out wherever it is used, so a stack of views could double an expression at every
    /// level. With this limit on what is written out, a handle grows in proportion to the query's text.
    private static final int MAX_INLINED_SIZE = 100;

    private static final Set<String> COMPARISONS = Set.of("$equal", "$not_equal", "$less_than", "$less_than_or_equal", "$identical", "$between", "$in");

    private final ConnectorSession session;
    private final Snapshot snapshot;
    private final Map<String, ColumnHandle> assignments;
    private final ExpressionCompiler compiler;

    ExpressionTranslator(ConnectorSession session, Snapshot snapshot, Map<String, ColumnHandle> assignments)
    {
        this.session = session;
        this.snapshot = snapshot;
        this.assignments = assignments;
        this.compiler = new ExpressionCompiler(snapshot.definition());
    }

    /// Empty unless every value in the expression is of a type that the format can order.
    Optional<ScanExpression> translate(ConnectorExpression expression)
    {
        return translate(expression, false);
    }

    private Optional<ScanExpression> translate(ConnectorExpression expression, boolean onlyCompared)
    {
        Cancellation.checkNotInterrupted();
        if (!TypeMapping.isStorable(expression.getType()) || ValueOrder.of(TypeMapping.toStorageType(expression.getType())).isEmpty()) {
            return Optional.empty();
        }
        return switch (expression) {
            case Constant constant -> Optional.of(ScanExpression.Constant.of(constant.getType(), constant.getValue()));
            case Call call -> translateCall(call, onlyCompared);
            default -> column(expression).map(QfcColumnHandle.FromFields::expression).filter(inlined -> inlined.size() <= MAX_INLINED_SIZE);
        };
    }

    /// A stored or computed column, or a member of one that is reached through rows alone.
    Optional<QfcColumnHandle.FromFields> column(ConnectorExpression expression)
    {
        if (expression instanceof Variable variable && assignments.get(variable.getName()) instanceof QfcColumnHandle.FromFields column) {
            return Optional.of(column);
        }
        if (expression instanceof FieldDereference dereference && column(dereference.getTarget()).orElse(null) instanceof QfcColumnHandle.Stored row) {
            int memberId = snapshot.definition().fileSchema().field(row.fieldId()).ids().children().get(dereference.getField()).id();
            return Optional.of(QfcColumnHandle.of(new ScanExpression.Field(memberId, dereference.getType()), snapshot.definition()));
        }
        return Optional.empty();
    }

    private Optional<ScanExpression> translateCall(Call call, boolean onlyCompared)
    {
        if (call.getFunctionName().getCatalogSchema().isPresent()) {
            return Optional.empty();
        }
        String function = call.getFunctionName().getName();
        List<ScanExpression> arguments = new ArrayList<>();
        for (ConnectorExpression argument : call.getArguments()) {
            boolean isList = function.equals("$in") && !arguments.isEmpty();
            Optional<ScanExpression> translated = isList ? translateList(argument) : translate(argument, COMPARISONS.contains(function));
            if (translated.isEmpty()) {
                return Optional.empty();
            }
            arguments.add(translated.orElseThrow());
        }

        if (function.equals("$between")) {
            return between(arguments.get(0), arguments.get(1), arguments.get(2));
        }
        if (function.equals(ScanExpression.Call.CAST) && arguments.getFirst().type() instanceof TimestampType && call.getType() instanceof TimestampWithTimeZoneType) {
            // An expression holds all that its value depends on.
            arguments.add(ScanExpression.Constant.of(VARCHAR, utf8Slice(session.getTimeZoneKey().getId())));
        }
        return admit(new ScanExpression.Call(function, call.getType(), arguments), onlyCompared);
    }

    /// The list of an IN, as one constant array.
    private static Optional<ScanExpression> translateList(ConnectorExpression list)
    {
        if (list instanceof Constant constant && constant.getValue() instanceof Block members) {
            return Optional.of(ScanExpression.Constant.of(list.getType(), members));
        }
        if (!(list instanceof Call array) || !array.getFunctionName().equals(StandardFunctions.ARRAY_CONSTRUCTOR_FUNCTION_NAME)) {
            return Optional.empty();
        }
        Type type = ((ArrayType) list.getType()).getElementType();
        BlockBuilder members = type.createBlockBuilder(null, array.getArguments().size());
        for (ConnectorExpression member : array.getArguments()) {
            if (!(member instanceof Constant constant)) {
                return Optional.empty();
            }
            writeNativeValue(type, members, constant.getValue());
        }
        return Optional.of(ScanExpression.Constant.of(list.getType(), members.build()));
    }

    private Optional<ScanExpression> between(ScanExpression value, ScanExpression low, ScanExpression high)
    {
        Optional<ScanExpression> notBelow = admit(new ScanExpression.Call("$less_than_or_equal", BOOLEAN, List.of(low, value)));
        Optional<ScanExpression> notAbove = admit(new ScanExpression.Call("$less_than_or_equal", BOOLEAN, List.of(value, high)));
        if (notBelow.isEmpty() || notAbove.isEmpty()) {
            return Optional.empty();
        }
        return admit(new ScanExpression.Call("$and", BOOLEAN, List.of(notBelow.orElseThrow(), notAbove.orElseThrow())));
    }

    /// An expression with the value of `call`, whose arguments have been admitted already.
    private Optional<ScanExpression> admit(ScanExpression.Call call)
    {
        return admit(call, false);
    }

    private Optional<ScanExpression> admit(ScanExpression.Call call, boolean onlyCompared)
    {
        if (call.size() > MAX_SIZE || call.depth() > MAX_DEPTH) {
            return Optional.empty();
        }
        // Arithmetic on long decimals becomes arithmetic on short ones, whose result is then widened.
        ScanExpression.Call computed = ExactArithmetic.narrow(call).orElse(call);
        if (!isSafe(computed, onlyCompared)) {
            return Optional.empty();
        }
        return Optional.of(computed.type().equals(call.type()) ? computed : new ScanExpression.Call(ScanExpression.Call.CAST, call.type(), List.of(computed)));
    }

    private boolean isSafe(ScanExpression.Call call, boolean onlyCompared)
    {
        BoundFunction bound = FunctionLibrary.bind(call).orElse(null);
        if (bound == null) {
            return false;
        }
        // The list is a view, so statistics are computed only for a function that looks at them.
        List<ColumnStatistics> arguments = Lists.transform(bound.arguments(), this::statistics);
        return onlyCompared ? bound.function().isSafeToCompare(arguments) : bound.function().cannotFail(arguments);
    }

    private ColumnStatistics statistics(ScanExpression expression)
    {
        FileSchema schema = snapshot.definition().fileSchema();
        return compiler.compile(expression).statistics(path -> snapshot.statistics(schema.idAt(path)), snapshot.rowCount());
    }
}
