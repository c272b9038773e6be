package io.qfc.plugin.expression.function;

import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.schema.DataType;
import io.qfc.plugin.plan.ScanExpression;
import io.qfc.plugin.type.TypeMapping;
import io.trino.spi.type.TimestampWithTimeZoneType;
import io.trino.spi.type.Type;
import io.trino.spi.type.VarcharType;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.RealType.REAL;
import static io.trino.spi.type.VarcharType.VARCHAR;

/// The calls that a scan may leave to the [EngineEvaluator]: those with one argument that is not constant, and that succeed
/// for every value of it if they succeed for one. Whether the constants are in order is then found out by trying one value.
final class EngineCalls
{
    /// The engine adds a start and a length in 32 bits.
    private static final long MAX_SUBSTRING_LENGTH = 1 << 30;
    /// So that a replacement cannot make a text more than so many times longer.
    private static final int MAX_REPLACEMENT_LENGTH = 100;
    /// What lets a pattern match nothing in some places and yet not match the empty text.
    private static final Pattern LOOKS_AROUND = Pattern.compile("\\\\[bBK]|\\(\\?(<?[=!]|\\()");

    private EngineCalls() {}

    /// @param varyingArgument the position of the only argument that is not constant
    static boolean isListed(ScanExpression.Call call, int varyingArgument)
    {
        Type type = call.arguments().get(varyingArgument).type();
        if (call.function().equals("strpos") || call.function().equals("starts_with") || call.function().equals("ends_with")) {
            return type instanceof VarcharType;
        }
        return varyingArgument == 0 && switch (call.function()) {
            case "substring", "substr" -> type instanceof VarcharType && (call.arguments().size() == 2 || call.constantLong(2).orElse(0L) <= MAX_SUBSTRING_LENGTH);
            // With an empty second argument this steps through characters, and fails on broken UTF-8.
            case "replace" -> type instanceof VarcharType && !call.constantText(1).orElse("").isEmpty() && hasShortReplacement(call);
            case "regexp_like", "regexp_extract" -> type instanceof VarcharType;
            case "regexp_replace", "regexp_count", "regexp_position" -> hasShortReplacement(call) && !LOOKS_AROUND.matcher(call.constantText(1).orElse("")).find();
            case "url_extract_protocol", "url_extract_host", "url_extract_port", "url_extract_path", "url_extract_query", "url_extract_fragment", "url_extract_parameter" -> true;
            case "json_extract_scalar", "date_format", "format_datetime" -> true;
            case ScanExpression.Call.CAST -> call.type().equals(VARCHAR) && isPlain(type);
            case ScanExpression.Call.TRY_CAST -> isPlain(type) && isPlain(call.type()) && !(call.type() instanceof TimestampWithTimeZoneType);
            default -> false;
        };
    }

    private static boolean hasShortReplacement(ScanExpression.Call call)
    {
        return call.arguments().size() < 3 || call.constantText(2).orElse("").length() <= MAX_REPLACEMENT_LENGTH;
    }

    /// Whether casts from the type depend on nothing in the session.
    private static boolean isPlain(Type type)
    {
        DataType stored = TypeMapping.toStorageType(type);
        return ExactTypes.isExact(stored) || Timeline.of(stored).isPresent() || type instanceof VarcharType || List.of(BOOLEAN, REAL, DOUBLE).contains(type);
    }

    /// Tries a listed call on one value, in such a way that all its constants are used.
    static boolean succeeds(ScanExpression.Call call, int varyingArgument, EngineEvaluator evaluator)
    {
        FlatArray sample = ColumnArrays.nulls(call.storageType(varyingArgument), 1).withValidity(null);
        if (!List.of("regexp_replace", "regexp_count", "regexp_position").contains(call.function())) {
            return evaluator.evaluate(call, varyingArgument, sample).isPresent();
        }

        // After matching nothing the engine steps over one character, which fails on broken UTF-8.
        ScanExpression.Call matches = new ScanExpression.Call("regexp_like", BOOLEAN, call.arguments().subList(0, 2));
        boolean neverMatchesNothing = evaluator.evaluate(matches, 0, sample).filter(results -> Scalar.of(0).equals(results.scalar(0))).isPresent();
        // A replacement is read only where there is a match, which an empty alternative makes certain.
        List<ScanExpression> alwaysMatching = new ArrayList<>(call.arguments());
        alwaysMatching.set(1, ScanExpression.Constant.text("|" + call.constantText(1).orElse("")));
        return neverMatchesNothing && evaluator.evaluate(new ScanExpression.Call(call.function(), call.type(), alwaysMatching), 0, sample).isPresent();
    }
}
