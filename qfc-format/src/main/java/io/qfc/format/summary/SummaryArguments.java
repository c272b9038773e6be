package io.qfc.format.summary;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.WideArray;
import io.qfc.format.array.ZonedTimes;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.ExactKind;
import io.qfc.format.schema.FieldDataType;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.ObjIntConsumer;

import static io.qfc.format.schema.DataType.Primitive.FLOAT64;
import static io.qfc.format.schema.DataType.Primitive.INT64;
import static java.util.Objects.requireNonNull;

/// Says which columns each kind of [Input] takes, and feeds their rows to it. The types are those to which
/// the engine would have cast the arguments of `summary_agg`.
final class SummaryArguments
{
    private static final DataType TIMESTAMP = new DataType.Timestamp(6, false);
    private static final DataType ZONED_TIMESTAMP = new DataType.Timestamp(6, true);
    private static final long MICROSECONDS_PER_MILLISECOND = 1000;
    private static final long PICOSECONDS_PER_MICROSECOND = 1_000_000;

    private SummaryArguments() {}

    /// Whether a summary of this type can be built from such arguments.
    static boolean accepts(FieldDataType.State type, List<DataType> arguments)
    {
        return switch (new SummaryFactory(type).create()) {
            case Input.Rows _ -> arguments.size() == 1;
            case Input.Values _ -> arguments.size() == 1 && acceptsValue(type, arguments.getFirst());
            case Input.Numbers _ -> arguments.equals(List.of(FLOAT64));
            case Input.CounterSamples _ -> arguments.equals(List.of(FLOAT64, TIMESTAMP)) || arguments.equals(List.of(FLOAT64, ZONED_TIMESTAMP));
            case Input.Items _ -> arguments.size() == 1 && isItem(arguments.getFirst());
            case Input.GroupedItems _ -> arguments.size() == 2 && isItem(arguments.getFirst()) && isItem(arguments.getLast());
            case Input.GroupedNumbers _ -> arguments.size() == 2 && isItem(arguments.getFirst()) && arguments.getLast() == FLOAT64;
            default -> false;
        };
    }

    private static boolean acceptsValue(FieldDataType.State type, DataType argument)
    {
        return switch (type) {
            case FieldDataType.ExactAggregate(ExactKind kind, DataType.Decimal total) when kind == ExactKind.SUM -> isAddend(argument, total);
            case FieldDataType.ExactAggregate exact -> argument.equals(exact.valueType());
            case FieldDataType.Sample sample -> argument.equals(sample.itemType());
            case FieldDataType.Wavelet _ -> argument == INT64;
            case FieldDataType.Sketch _, FieldDataType.StatisticalModel _ -> false;
        };
    }

    /// A sum reads unscaled values of either width, so a narrower decimal of the same scale needs no cast.
    private static boolean isAddend(DataType argument, DataType.Decimal total)
    {
        return argument instanceof DataType.Decimal decimal && decimal.scale() == total.scale() && decimal.precision() <= total.precision();
    }

    private static boolean isItem(DataType type)
    {
        return ItemColumns.itemType(type).isPresent();
    }

    /// Decodes a batch, and returns what adds one of its rows to a summary of the same family as `example`.
    static ObjIntConsumer<Summary> rowAdder(Summary example, List<DataType> types, RecordBatch arguments, ItemLabels labels)
    {
        ColumnArray first = arguments.columns().getFirst();
        ColumnArray last = arguments.columns().getLast();
        return switch (example) {
            case Input.Rows _ -> (summary, _) -> ((Input.Rows) summary).addRow();
            case Input.Values _ -> (summary, row) -> ((Input.Values) summary).add(requireNonNull(first.scalar(row)));
            case Input.Numbers _ -> {
                IntToDoubleFunction numbers = doubles(first);
                yield (summary, row) -> ((Input.Numbers) summary).add(numbers.applyAsDouble(row));
            }
            case Input.CounterSamples _ -> {
                IntToDoubleFunction numbers = doubles(first);
                IntToLongFunction times = epochMicros(last);
                yield (summary, row) -> ((Input.CounterSamples) summary).add(numbers.applyAsDouble(row), times.applyAsLong(row));
            }
            case Input.Items _ -> {
                IntFunction<Item> items = ItemColumns.items(types.getFirst(), first, labels);
                yield (summary, row) -> ((Input.Items) summary).add(items.apply(row));
            }
            case Input.GroupedItems _ -> {
                IntFunction<Item> groups = ItemColumns.items(types.getFirst(), first, labels);
                IntFunction<Item> items = ItemColumns.items(types.getLast(), last, labels);
                yield (summary, row) -> ((Input.GroupedItems) summary).add(groups.apply(row), items.apply(row));
            }
            case Input.GroupedNumbers _ -> {
                IntFunction<Item> groups = ItemColumns.items(types.getFirst(), first, labels);
                IntToDoubleFunction numbers = doubles(last);
                yield (summary, row) -> ((Input.GroupedNumbers) summary).add(groups.apply(row), numbers.applyAsDouble(row));
            }
            default -> throw new IllegalArgumentException(example.type() + " takes no input");
        };
    }

    private static IntToDoubleFunction doubles(ColumnArray column)
    {
        long[] bits = ((LongArray) column.flatten()).values();
        return row -> Double.longBitsToDouble(bits[row]);
    }

    private static IntToLongFunction epochMicros(ColumnArray timestamps)
    {
        FlatArray flat = timestamps.flatten();
        if (flat instanceof WideArray zoned) {
            return row -> {
                long epochMillis = ZonedTimes.utcMillis(zoned.high(row));
                return epochMillis * MICROSECONDS_PER_MILLISECOND + zoned.low(row) / PICOSECONDS_PER_MICROSECOND;
            };
        }
        return ((LongArray) flat)::get;
    }
}
