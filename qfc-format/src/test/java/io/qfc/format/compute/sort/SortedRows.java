package io.qfc.format.compute.sort;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.ListArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.StructArray;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Member;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

/// Random rows that are rich in ties and corners, and a plain comparison sort to check against.
/// A value is null, a [Scalar], or a list of values for a list or struct.
public final class SortedRows
{
    public static final DataType.Opaque BY_LENGTH = new DataType.Opaque("by length");
    public static final OpaqueOrders OPAQUE_ORDERS = _ -> Comparator.comparingInt(Slice::length);

    private static final List<DataType> TYPES = List.of(
            DataType.Primitive.BOOLEAN,
            DataType.Primitive.INT16,
            DataType.Primitive.INT32,
            DataType.Primitive.INT64,
            DataType.Primitive.FLOAT32,
            DataType.Primitive.FLOAT64,
            DataType.Primitive.UUID,
            DataType.Primitive.BINARY,
            DataType.Utf8.UNBOUNDED,
            new DataType.Char(200),
            new DataType.Decimal(38, 2),
            new DataType.Timestamp(3, true),
            new DataType.Timestamp(9, true),
            new DataType.Time(3, true),
            BY_LENGTH,
            DataType.ListOf.of(DataType.Primitive.FLOAT64),
            DataType.ListOf.of(DataType.ListOf.of(DataType.Utf8.UNBOUNDED)),
            new DataType.Struct(List.of(Member.of("a", DataType.Primitive.BOOLEAN), Member.of("b", DataType.Primitive.FLOAT32))));
    private static final double[] DOUBLES = {Double.NaN, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, -0.0, 0.0, Double.MIN_VALUE, -1, 1};
    private static final long[] LONGS = {Long.MIN_VALUE, Long.MAX_VALUE, -1, 0, 1};

    private final Random random;
    private final List<SortKey> keys = new ArrayList<>();
    private final List<List<@Nullable Object>> rows = new ArrayList<>();

    /// The columns are the keys, and then each row's number.
    public SortedRows(Random random, int rowCount)
    {
        this.random = random;
        int keyCount = random.nextInt(8) == 0 ? 6 : random.nextInt(1, 4);
        for (int column = 0; column < keyCount; column++) {
            keys.add(SortKey.of(column, TYPES.get(random.nextInt(TYPES.size())), random.nextBoolean(), random.nextBoolean()));
        }
        List<List<@Nullable Object>> pools = keys.stream()
                .<List<@Nullable Object>>map(key -> IntStream.range(0, 1 << random.nextInt(10)).<@Nullable Object>mapToObj(_ -> value(key.type())).toList())
                .toList();
        for (int row = 0; row < rowCount; row++) {
            List<@Nullable Object> values = new ArrayList<>();
            pools.forEach(pool -> values.add(pool.get(random.nextInt(pool.size()))));
            rows.add(values);
        }
        if (random.nextBoolean()) {
            rows.sort((left, right) -> compare(keys.getFirst().type(), left.getFirst(), right.getFirst(), false));
        }
    }

    public List<SortKey> keys()
    {
        return keys;
    }

    public RowOrder order()
    {
        return new RowOrder(keys, OPAQUE_ORDERS);
    }

    public List<DataType> types()
    {
        return Stream.concat(keys.stream().map(SortKey::type), Stream.of(DataType.Primitive.INT64)).toList();
    }

    public RecordBatch batch(int from, int to)
    {
        List<ColumnArray> columns = new ArrayList<>();
        for (SortKey key : keys) {
            List<@Nullable Object> values = Lists.transform(rows.subList(from, to), row -> row.get(key.path().column()));
            List<@Nullable Object> distinct = new ArrayList<>(new LinkedHashSet<>(values));
            if (distinct.size() == 1 && random.nextBoolean()) {
                columns.add(new ConstantArray(array(key.type(), distinct), values.size()));
            }
            else if (distinct.size() < 70 && random.nextBoolean()) {
                columns.add(new DictionaryArray(values.stream().mapToInt(distinct::indexOf).toArray(), array(key.type(), distinct)));
            }
            else {
                columns.add(array(key.type(), values));
            }
        }
        columns.add(new LongArray(LongStream.range(from, to).toArray(), null));
        return new RecordBatch(to - from, columns);
    }

    public List<RecordBatch> batches(int maxRows)
    {
        List<RecordBatch> batches = new ArrayList<>();
        for (int from = 0; from < rows.size(); from += batches.getLast().rowCount()) {
            batches.add(batch(from, Math.min(rows.size(), from + random.nextInt(1, maxRows + 1))));
        }
        return batches;
    }

    public static List<Integer> rowNumbers(RecordBatch batch)
    {
        return Arrays.stream(((IntegerArray) batch.columns().getLast().flatten()).toLongs()).mapToObj(Math::toIntExact).toList();
    }

    /// Stable.
    public List<Integer> sorted(Collection<Integer> rowNumbers)
    {
        return rowNumbers.stream().sorted(this::compareRows).toList();
    }

    public List<Integer> all()
    {
        return IntStream.range(0, rows.size()).boxed().toList();
    }

    /// The same rows, up to ties.
    public void assertSameKeys(List<Integer> actual, List<Integer> expected)
    {
        assertThat(new HashSet<>(actual)).as("distinct rows by %s", keys).hasSameSizeAs(actual).hasSameSizeAs(expected);
        assertThat(IntStream.range(0, actual.size()).filter(i -> compareRows(actual.get(i), expected.get(i)) != 0).findFirst()).as("first misplaced row by %s", keys).isEmpty();
    }

    public int compareRows(int left, int right)
    {
        for (SortKey key : keys) {
            Object first = rows.get(left).get(key.path().column());
            Object second = rows.get(right).get(key.path().column());
            int comparison = compare(key.type(), first, second, key.nullsFirst());
            if (comparison != 0) {
                return key.ascending() || first == null || second == null ? comparison : -comparison;
            }
        }
        return 0;
    }

    private static int compare(DataType type, @Nullable Object left, @Nullable Object right, boolean nullsFirst)
    {
        if (left == null || right == null) {
            return Boolean.compare(left == null, right == null) * (nullsFirst ? -1 : 1);
        }
        if (left instanceof List<?> first && right instanceof List<?> second) {
            for (int i = 0; i < Math.min(first.size(), second.size()); i++) {
                int comparison = compare(type.children().get(type instanceof DataType.Struct ? i : 0), first.get(i), second.get(i), nullsFirst);
                if (comparison != 0) {
                    return comparison;
                }
            }
            return first.size() - second.size();
        }
        if (type.equals(BY_LENGTH)) {
            return ((Scalar.Bytes) left).value().length() - ((Scalar.Bytes) right).value().length();
        }
        ValueOrder order = ValueOrder.of(type).orElseThrow();
        int comparison = order.compare((Scalar) left, (Scalar) right);
        return nullsFirst && (order.isNaN((Scalar) left) || order.isNaN((Scalar) right)) ? -comparison : comparison;
    }

    private @Nullable Object value(DataType type)
    {
        if (random.nextInt(8) == 0) {
            return null;
        }
        long integer = random.nextInt(4) == 0 ? LONGS[random.nextInt(LONGS.length)] : random.nextLong() >> random.nextInt(Long.SIZE);
        double number = random.nextBoolean() ? DOUBLES[random.nextInt(DOUBLES.length)] : random.nextGaussian();
        return switch (type) {
            case DataType.Primitive.BOOLEAN -> Scalar.of(integer & 1);
            case DataType.Primitive.INT16 -> Scalar.of((short) integer);
            case DataType.Primitive.INT32 -> Scalar.of((int) integer);
            case DataType.Primitive.FLOAT32 -> Scalar.of(Float.floatToRawIntBits((float) number));
            case DataType.Primitive.FLOAT64 -> Scalar.of(Double.doubleToRawLongBits(number));
            case DataType.ListOf(Member element) -> IntStream.range(0, random.nextInt(4)).<@Nullable Object>mapToObj(_ -> value(element.type())).toList();
            case DataType.Struct _ -> type.children().stream().<@Nullable Object>map(this::value).toList();
            default -> switch (type.physicalType()) {
                case WIDE -> new Scalar.Wide(random.nextInt(-9000, 9000) / 1000 * 1000, type instanceof DataType.Timestamp ? random.nextInt(3) : integer);
                case BINARY -> Scalar.of(Slices.utf8Slice(text(type)));
                default -> Scalar.of(integer);
            };
        };
    }

    private String text(DataType type)
    {
        List<String> pieces = List.of("a", "b", " ", "\0", "\t", "é", "aaaaaaaa", "         ", "\0".repeat(9), "a".repeat(70));
        String text = IntStream.range(0, random.nextInt(7)).mapToObj(_ -> pieces.get(random.nextInt(pieces.size()))).collect(joining());
        return type instanceof DataType.Char ? CharMatcher.is(' ').trimTrailingFrom(text) : text;
    }

    private static FlatArray array(DataType type, List<? extends @Nullable Object> values)
    {
        if (type.children().isEmpty()) {
            return ColumnArrays.of(type.physicalType(), values.stream().<@Nullable Scalar>map(value -> (Scalar) value).toList());
        }
        RowMask present = RowMask.all(values.size());
        present.retainIf(row -> values.get(row) != null);
        long[] validity = Bitmaps.nullIfFull(present.words(), values.size());
        if (type instanceof DataType.Struct) {
            List<FlatArray> members = IntStream.range(0, type.children().size())
                    .mapToObj(member -> array(type.children().get(member), values.stream().<@Nullable Object>map(value -> value instanceof List<?> list ? list.get(member) : null).toList()))
                    .toList();
            return new StructArray(values.size(), members, validity);
        }
        int[] offsets = new int[values.size() + 1];
        List<@Nullable Object> elements = new ArrayList<>();
        for (int row = 0; row < values.size(); row++) {
            if (values.get(row) instanceof List<?> list) {
                elements.addAll(list);
            }
            offsets[row + 1] = elements.size();
        }
        return new ListArray(offsets, array(type.children().getFirst(), elements), validity);
    }
}
