package io.qfc.plugin.plan;

import io.qfc.metastore.definition.TableDefinition;

import java.util.List;
import java.util.Map;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

/// Prints a scan's expressions as SQL, with the names that a table's fields have in one definition.
public final class ExpressionFormatter
{
    private static final Map<String, String> ARITHMETIC = Map.of("$add", "+", "$subtract", "-", "$multiply", "*", "$divide", "/", "$modulo", "%");
    private static final Map<String, String> COMPARISONS = Map.of("$equal", "=", "$not_equal", "<>", "$less_than", "<", "$less_than_or_equal", "<=", "$identical", "IS NOT DISTINCT FROM");

    private final TableDefinition table;

    public ExpressionFormatter(TableDefinition table)
    {
        this.table = requireNonNull(table, "table is null");
    }

    public String format(ScanExpression expression)
    {
        return switch (expression) {
            case ScanExpression.Field field -> table.fieldName(field.id());
            case ScanExpression.Joined joined -> joined.name();
            case ScanExpression.Constant constant -> SqlText.value(constant.type(), constant.value().getValue());
            case ScanExpression.Call call -> formatCall(call);
        };
    }

    private String formatCall(ScanExpression.Call call)
    {
        String function = call.function();
        List<ScanExpression> arguments = call.arguments();
        if (ARITHMETIC.containsKey(function)) {
            return "(%s %s %s)".formatted(operand(arguments.getFirst()), ARITHMETIC.get(function), operand(arguments.getLast()));
        }
        if (COMPARISONS.containsKey(function)) {
            return comparison(arguments.getFirst(), COMPARISONS.get(function), arguments.getLast());
        }
        return switch (function) {
            case ScanExpression.Call.CAST -> "CAST(%s AS %s)".formatted(format(arguments.getFirst()), call.type().getDisplayName());
            case ScanExpression.Call.TRY_CAST -> "TRY_CAST(%s AS %s)".formatted(format(arguments.getFirst()), call.type().getDisplayName());
            case "$and" -> arguments.stream().map(this::format).collect(joining(" AND ", "(", ")"));
            case "$or" -> arguments.stream().map(this::format).collect(joining(" OR ", "(", ")"));
            case "$not" -> "NOT " + operand(arguments.getFirst());
            case "$is_null" -> operand(arguments.getFirst()) + " IS NULL";
            case "$in" -> operand(arguments.getFirst()) + " IN " + SqlText.list(((ScanExpression.Constant) arguments.getLast()).elements(), this::format);
            case "$like" -> operand(arguments.getFirst()) + " LIKE " + arguments.stream().skip(1).map(this::format).collect(joining(" ESCAPE "));
            default -> arguments.stream().map(this::format).collect(joining(", ", function.replace("$", "") + "(", ")"));
        };
    }

    /// The engine turns `x > 1` into `1 < x`. This turns it back.
    private String comparison(ScanExpression left, String operator, ScanExpression right)
    {
        if (left instanceof ScanExpression.Constant && operator.startsWith("<") && !operator.equals("<>")) {
            return "%s %s %s".formatted(operand(right), operator.replace('<', '>'), operand(left));
        }
        return "%s %s %s".formatted(operand(left), operator, operand(right));
    }

    private String operand(ScanExpression expression)
    {
        boolean needsParentheses = expression instanceof ScanExpression.Call call
                && (COMPARISONS.containsKey(call.function()) || List.of("$not", "$is_null", "$in", "$like").contains(call.function()));
        return needsParentheses ? "(" + format(expression) + ")" : format(expression);
    }
}
