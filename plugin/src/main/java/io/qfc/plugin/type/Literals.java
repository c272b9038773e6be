package io.qfc.plugin.type;

import com.google.inject.Inject;
import io.airlift.slice.Slices;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ConnectorExpressionEvaluator;
import io.trino.spi.connector.ConnectorExpressionEvaluator.EvaluationResult;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.expression.Call;
import io.trino.spi.expression.ConnectorExpression;
import io.trino.spi.expression.Constant;
import io.trino.spi.expression.FunctionName;
import io.trino.spi.type.CharType;
import io.trino.spi.type.DecimalParseResult;
import io.trino.spi.type.Decimals;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeDescriptor;
import io.trino.spi.type.TypeManager;
import org.jspecify.annotations.Nullable;

import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.StandardErrorCode.INVALID_DEFAULT_COLUMN_VALUE;
import static io.trino.spi.expression.StandardFunctions.CAST_FUNCTION_NAME;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.regex.Pattern.DOTALL;

/// Evaluates the SQL literals that Trino hands over as column defaults. Only the literal's outer
/// form is read here; the engine's own casts give the value, so it equals what an INSERT would store.
public final class Literals
{
    private static final Pattern QUOTED = Pattern.compile("(?<type>[^']*?) ?'(?<text>.*)'", DOTALL);
    private static final Pattern INTEGER = Pattern.compile("(?<sign>-?)(?:0(?<radix>[XOB]))?(?<digits>[0-9A-F]+)");
    private static final Pattern INTERVAL = Pattern.compile("INTERVAL *(?<sign>-?) *'(?<innerSign>[-+]?)(?<parts>.*)' (?<unit>[A-Z]+).*");
    private static final Pattern ZONE_SUFFIX = Pattern.compile("[-+]?\\d+-\\d+-\\d+( +\\d+(:\\d+)*(\\.\\d*)?)? *[-+A-Za-z].*|\\d+(:\\d+)+(\\.\\d*)? *[-+].*");

    private static final List<String> INTERVAL_UNITS = List.of("YEAR", "MONTH", "DAY", "HOUR", "MINUTE", "SECOND");
    /// In months for the first two units, and in milliseconds for the others.
    private static final long[] INTERVAL_UNIT_SIZES = {12, 1, 86_400_000, 3_600_000, 60_000, 1_000};

    private final TypeManager typeManager;
    private final ConnectorExpressionEvaluator evaluator;

    @Inject
    public Literals(TypeManager typeManager, ConnectorExpressionEvaluator evaluator)
    {
        this.typeManager = requireNonNull(typeManager, "typeManager is null");
        this.evaluator = requireNonNull(evaluator, "evaluator is null");
    }

    /// The native value of `literal` once cast to `type`, or null.
    public @Nullable Object evaluate(ConnectorSession session, String literal, Type type)
    {
        if (literal.equalsIgnoreCase("null")) {
            return null;
        }
        if (evaluator.prepare(session, cast(parse(literal), type)).tryEvaluate(Map.of()) instanceof EvaluationResult.Value(Object value)) {
            return value;
        }
        throw new TrinoException(INVALID_DEFAULT_COLUMN_VALUE, "%s is not a valid default for type %s".formatted(literal, type.getDisplayName()));
    }

    private ConnectorExpression parse(String literal)
    {
        Matcher interval = INTERVAL.matcher(literal);
        if (interval.matches()) {
            return interval(interval);
        }
        Matcher quoted = QUOTED.matcher(literal);
        if (quoted.matches()) {
            return typed(quoted.group("type"), quoted.group("text").replace("''", "'"));
        }
        String bare = literal.replace("_", "").toUpperCase(Locale.ROOT);
        if (bare.equals("TRUE") || bare.equals("FALSE")) {
            return new Constant(bare.equals("TRUE"), BOOLEAN);
        }
        Matcher integer = INTEGER.matcher(bare);
        if (integer.matches() && (integer.group("radix") != null || !bare.contains("E"))) {
            int radix = switch (requireNonNullElse(integer.group("radix"), "")) {
                case "X" -> 16;
                case "O" -> 8;
                case "B" -> 2;
                default -> 10;
            };
            return new Constant(Long.parseLong(integer.group("sign") + integer.group("digits"), radix), BIGINT);
        }
        return bare.contains("E") ? cast(text(bare), DOUBLE) : decimal(bare);
    }

    private ConnectorExpression typed(String typeName, String text)
    {
        String zone = ZONE_SUFFIX.matcher(text).matches() ? " with time zone" : "";
        return switch (typeName.toUpperCase(Locale.ROOT)) {
            case "" -> text(text);
            case "X" -> new Constant(Slices.wrappedBuffer(HexFormat.of().parseHex(text)), VARBINARY);
            case "DECIMAL" -> decimal(text);
            case "CHAR" -> cast(text(text), CharType.createCharType(text.length()));
            case "TIME", "TIMESTAMP" -> cast(text(text), typeManager.fromSqlType("%s(%s)%s".formatted(typeName, fractionDigits(text), zone)));
            case "JSON" -> new Call(typeManager.fromSqlType(typeName), new FunctionName("json_parse"), List.of(text(text)));
            default -> cast(text(text), typeManager.fromSqlType(typeName));
        };
    }

    private static long fractionDigits(String text)
    {
        int point = text.indexOf('.');
        return point < 0 ? 0 : text.chars().skip(point + 1).takeWhile(Character::isDigit).count();
    }

    private Constant interval(Matcher interval)
    {
        int firstUnit = INTERVAL_UNITS.indexOf(interval.group("unit"));
        String[] parts = interval.group("parts").strip().split("[- :]+", -1);
        long amount = 0;
        for (int i = 0; i < parts.length; i++) {
            amount += new BigDecimal(parts[i]).multiply(BigDecimal.valueOf(INTERVAL_UNIT_SIZES[firstUnit + i])).longValue();
        }
        boolean negative = interval.group("sign").equals("-") != interval.group("innerSign").equals("-");
        String type = firstUnit < INTERVAL_UNITS.indexOf("DAY") ? StandardTypes.INTERVAL_YEAR_TO_MONTH : StandardTypes.INTERVAL_DAY_TO_SECOND;
        return new Constant(negative ? -amount : amount, typeManager.getType(new TypeDescriptor(type)));
    }

    private static Constant decimal(String text)
    {
        DecimalParseResult decimal = Decimals.parse(text);
        return new Constant(decimal.getObject(), decimal.getType());
    }

    private static Constant text(String text)
    {
        return new Constant(utf8Slice(text), VARCHAR);
    }

    private static ConnectorExpression cast(ConnectorExpression value, Type type)
    {
        return value.getType().equals(type) ? value : new Call(type, CAST_FUNCTION_NAME, List.of(value));
    }
}
