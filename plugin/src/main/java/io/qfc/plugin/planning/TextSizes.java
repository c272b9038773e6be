package io.qfc.plugin.planning;

import io.airlift.slice.Slice;
import io.qfc.format.compute.join.LookupColumn;
import io.qfc.format.expression.Expression;
import io.qfc.format.schema.PhysicalType;
import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.expression.ExpressionCompiler;
import io.qfc.plugin.plan.ScanExpression;
import io.qfc.plugin.type.TypeMapping;
import io.trino.spi.predicate.NullableValue;
import io.trino.spi.type.VarcharType;

import java.util.Collections;
import java.util.List;

/// Upper bounds on the bytes of text that an expression yields for one row. They are doubles, so that they cannot overflow,
/// and infinite where nothing is known.
final class TextSizes
{
    /// No number or time takes more as text, and neither does what one letter of a time's pattern stands for.
    private static final int MAX_PRINTED_BYTES = 128;
    /// A change of case, or the repair of broken UTF-8, puts at most so many bytes in the place of one.
    private static final int MAX_RECODING_GROWTH = 3;

    private final Snapshot snapshot;
    private final ExpressionCompiler compiler;

    TextSizes(Snapshot snapshot, ExpressionCompiler compiler)
    {
        this.snapshot = snapshot;
        this.compiler = compiler;
    }

    /// The most that the expression's value can take, or its text if it is a number or a time.
    double maxBytes(ScanExpression expression)
    {
        if (!(expression.type() instanceof VarcharType)) {
            return TypeMapping.toStorageType(expression.type()).physicalType() == PhysicalType.BINARY ? Double.POSITIVE_INFINITY : MAX_PRINTED_BYTES;
        }
        return switch (expression) {
            case ScanExpression.Field field -> (double) snapshot.maxTextBytes(field.id());
            case ScanExpression.Constant _, ScanExpression.Joined _ -> uncountedBytes(expression);
            case ScanExpression.Call call -> maxResultBytes(call.function(), call.arguments().stream().map(this::maxBytes).toList());
        };
    }

    private static double maxResultBytes(String function, List<Double> arguments)
    {
        double first = arguments.getFirst();
        return switch (function) {
            case "concat" -> arguments.stream().reduce(0.0, Double::sum);
            case "$coalesce", "greatest", "least" -> Collections.max(arguments);
            case "$nullif", "trim", "ltrim", "rtrim", "substr", "substring", "split_part", "regexp_extract" -> first;
            case ScanExpression.Call.CAST, ScanExpression.Call.TRY_CAST -> first;
            case "lower", "upper", "json_extract_scalar" -> MAX_RECODING_GROWTH * first;
            case "date_format", "format_datetime" -> MAX_PRINTED_BYTES * arguments.get(1);
            // A match is never empty, and each byte of its replacement stands for at most the whole of it.
            case "replace", "regexp_replace" -> arguments.size() < 3 ? first : first * Math.max(1, arguments.getLast());
            default -> function.startsWith("url_extract_") ? MAX_RECODING_GROWTH * first : Double.POSITIVE_INFINITY;
        };
    }

    /// The most that the constants and the joined columns of an expression can add to the size of its result.
    double uncountedBytes(ScanExpression expression)
    {
        return switch (expression) {
            case ScanExpression.Field _ -> 0;
            case ScanExpression.Constant(NullableValue constant) -> constant.getValue() instanceof Slice text ? text.length() : 0;
            case ScanExpression.Joined _ -> compiler.compile(expression) instanceof Expression.Call lookup && lookup.function() instanceof LookupColumn column ? (double) column.maxValueBytes() : 0;
            case ScanExpression.Call call -> call.arguments().stream().mapToDouble(this::uncountedBytes).sum();
        };
    }
}
