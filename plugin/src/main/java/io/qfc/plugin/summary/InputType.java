package io.qfc.plugin.summary;

import io.qfc.format.schema.DataType;
import io.qfc.format.summary.Input;
import io.qfc.format.summary.Summary;
import io.qfc.plugin.type.StateType;
import io.trino.spi.type.CharType;
import io.trino.spi.type.DecimalType;
import io.trino.spi.type.TimestampType;
import io.trino.spi.type.TimestampWithTimeZoneType;
import io.trino.spi.type.Type;
import io.trino.spi.type.VarcharType;

import java.util.List;
import java.util.stream.IntStream;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.RealType.REAL;
import static io.trino.spi.type.SmallintType.SMALLINT;
import static io.trino.spi.type.TinyintType.TINYINT;

/// The types that an argument of a [BuildAggregation] template takes, with those that Trino coerces to them.
enum InputType
{
    ANY("a value of any type"),
    GROUP("a group"),
    ITEM("a value of a comparable type"),
    WHOLE_NUMBER("an integer"),
    EXACT_NUMBER("a decimal or an integer"),
    NUMBER("a number"),
    TEXT("a varchar"),
    DAY("a date"),
    LOCAL_TIME("a timestamp of precision 6 or less, without a time zone"),
    TIME("a timestamp of precision 6 or less");

    private static final int MAX_TIME_PRECISION = 6;

    private final String description;

    InputType(String description)
    {
        this.description = description;
    }

    /// The arguments of `summary_agg` before the one that names `type`.
    static List<InputType> inputsOf(StateType type)
    {
        Summary summary = type.summaries().create();
        return switch (summary) {
            case Input.Rows _ -> List.of(ANY);
            case Input.Values _ -> List.of(of(NativeValues.valueTypeOf(type.state())));
            case Input.Numbers _ -> List.of(NUMBER);
            case Input.CounterSamples _ -> List.of(NUMBER, TIME);
            case Input.Items _ -> List.of(ITEM);
            case Input.GroupedItems _ -> List.of(GROUP, ANY);
            case Input.GroupedNumbers _ -> List.of(GROUP, NUMBER);
            default -> throw new IllegalStateException(type + " takes no input");
        };
    }

    private static InputType of(DataType valueType)
    {
        return switch (valueType) {
            case DataType.Primitive.INT64 -> WHOLE_NUMBER;
            case DataType.Decimal _ -> EXACT_NUMBER;
            case DataType.Primitive.FLOAT64 -> NUMBER;
            case DataType.Utf8 _ -> TEXT;
            case DataType.Primitive.DATE -> DAY;
            case DataType.Timestamp _ -> LOCAL_TIME;
            default -> throw new IllegalStateException("no kind of state holds " + valueType);
        };
    }

    static boolean acceptAll(List<InputType> expected, List<Type> given)
    {
        return expected.size() == given.size() && IntStream.range(0, given.size()).allMatch(i -> expected.get(i).accepts(given.get(i)));
    }

    private boolean accepts(Type type)
    {
        // This is the type of a bare NULL
        if (type.getBaseName().equals("unknown")) {
            return true;
        }
        return switch (this) {
            case ANY, GROUP -> true;
            case ITEM -> type.isComparable();
            case WHOLE_NUMBER -> List.of(TINYINT, SMALLINT, INTEGER, BIGINT).contains(type);
            case EXACT_NUMBER -> WHOLE_NUMBER.accepts(type) || type instanceof DecimalType;
            case NUMBER -> EXACT_NUMBER.accepts(type) || type.equals(REAL) || type.equals(DOUBLE);
            case TEXT -> type instanceof VarcharType || type instanceof CharType;
            case DAY -> type.equals(DATE);
            case LOCAL_TIME -> type.equals(DATE) || (type instanceof TimestampType local && local.getPrecision() <= MAX_TIME_PRECISION);
            case TIME -> LOCAL_TIME.accepts(type) || (type instanceof TimestampWithTimeZoneType zoned && zoned.getPrecision() <= MAX_TIME_PRECISION);
        };
    }

    @Override
    public String toString()
    {
        return description;
    }
}
