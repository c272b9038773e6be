package io.qfc.format.array;

import io.airlift.slice.Slice;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Member;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static io.airlift.slice.Slices.utf8Slice;
import static io.qfc.format.schema.DataType.Primitive.BINARY;
import static io.qfc.format.schema.DataType.Primitive.BOOLEAN;
import static io.qfc.format.schema.DataType.Primitive.FLOAT32;
import static io.qfc.format.schema.DataType.Primitive.FLOAT64;
import static io.qfc.format.schema.DataType.Primitive.INT16;
import static io.qfc.format.schema.DataType.Primitive.INT32;
import static io.qfc.format.schema.DataType.Primitive.INT64;
import static io.qfc.format.schema.DataType.Primitive.INT8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

/// Seeded arrays of every physical type and shape, rich in extremes, and a plain model of their rows.
public final class RandomArrays
{
    public static final List<DataType> ORDERED_TYPES = List.of(
            BOOLEAN,
            INT8,
            INT16,
            INT32,
            INT64,
            FLOAT32,
            FLOAT64,
            new DataType.Decimal(38, 2),
            new DataType.Timestamp(3, true),
            DataType.Primitive.UUID,
            BINARY,
            DataType.Utf8.UNBOUNDED,
            new DataType.Char(100));
    public static final List<DataType> NESTED_TYPES = List.of(
            DataType.ListOf.of(DataType.ListOf.of(DataType.Utf8.UNBOUNDED)),
            new DataType.Struct(List.of(Member.of("a", INT32), Member.of("b", new DataType.Struct(List.of(Member.of("c", BINARY), Member.of("d", DataType.ListOf.of(FLOAT64))))))));

    private static final long[] LONGS = {Long.MIN_VALUE, Long.MAX_VALUE, Integer.MIN_VALUE, Integer.MAX_VALUE, Short.MIN_VALUE, Byte.MAX_VALUE, -1, 0};
    private static final double[] DOUBLES = {Double.NaN, Double.longBitsToDouble(-1), Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, -0.0, 0.0, Double.MIN_VALUE};
    private static final List<String> CHARACTERS = List.of("\0", "\t", "\u001F", " ", "a", "b", "\u007F", "\u00FF", "\uD7FF", "\uFFFF", "\uDBFF\uDFFF");

    private RandomArrays() {}

    public static List<DataType> allTypes()
    {
        return Stream.concat(ORDERED_TYPES.stream(), NESTED_TYPES.stream()).toList();
    }

    public static Scalar scalar(Random random, DataType type)
    {
        long number = random.nextInt(4) == 0 ? LONGS[random.nextInt(LONGS.length)] : random.nextInt(40) - 10;
        double fraction = random.nextInt(4) == 0 ? DOUBLES[random.nextInt(DOUBLES.length)] : number / 4.0;
        return switch (type) {
            case BOOLEAN -> Scalar.of(number & 1);
            case INT8 -> Scalar.of((byte) number);
            case INT16 -> Scalar.of((short) number);
            case INT32 -> Scalar.of((int) number);
            case FLOAT32 -> Scalar.of(Float.floatToRawIntBits((float) fraction));
            case FLOAT64 -> Scalar.of(Double.doubleToRawLongBits(fraction));
            case DataType.Timestamp _ -> Scalar.of(number << 12 | random.nextInt(3));
            default -> switch (type.physicalType()) {
                case WIDE -> new Scalar.Wide(random.nextInt(3) - 1, number);
                case BINARY -> Scalar.of(text(random, type));
                default -> Scalar.of(number);
            };
        };
    }

    /// Short, or long enough that bounds are shortened somewhere in its last characters.
    private static Slice text(Random random, DataType type)
    {
        Supplier<String> character = () -> CHARACTERS.get(random.nextInt(CHARACTERS.size()));
        String prefix = random.nextInt(5) == 0 ? character.get().repeat(64).substring(0, 62) : "";
        String text = prefix + Stream.generate(character).limit(random.nextInt(4)).collect(joining());
        return utf8Slice(type instanceof DataType.Char ? text.replaceAll(" +$", "") : text);
    }

    /// Flat, dictionary or constant; sorted or not; with no, some or only nulls.
    public static ColumnArray array(Random random, DataType type, int length)
    {
        double nullFraction = new double[] {0, 0, 0.2, 0.2, 0.2, 1}[random.nextInt(6)];
        return switch (random.nextInt(6)) {
            case 0 -> new ConstantArray(flat(random, type, 1, nullFraction), length);
            case 1 -> new DictionaryArray(random.ints(length, 0, 5).toArray(), flat(random, type, 5, nullFraction));
            case 2 -> flat(random, type, 9, nullFraction).take(IntStream.range(0, length).map(row -> (int) (9L * row / length)).toArray());
            default -> flat(random, type, length, nullFraction);
        };
    }

    private static FlatArray flat(Random random, DataType type, int length, double nullFraction)
    {
        return build(type, Stream.generate(() -> value(random, type, nullFraction)).limit(length).toList());
    }

    private static Object value(Random random, DataType type, double nullFraction)
    {
        if (random.nextDouble() < nullFraction) {
            return null;
        }
        return switch (type.physicalType()) {
            case LIST -> Stream.generate(() -> value(random, type.children().getFirst(), nullFraction)).limit(random.nextInt(3)).toList();
            case STRUCT -> type.children().stream().map(member -> value(random, member, nullFraction)).toList();
            default -> scalar(random, type);
        };
    }

    /// The inverse of [#rows].
    private static FlatArray build(DataType type, List<?> rows)
    {
        RowMask present = RowMask.all(rows.size());
        present.retainIf(row -> rows.get(row) != null);
        long[] validity = Bitmaps.nullIfFull(present.words(), rows.size());
        return switch (type.physicalType()) {
            case LIST -> {
                int[] offsets = new int[rows.size() + 1];
                List<Object> elements = new ArrayList<>();
                for (int row = 0; row < rows.size(); row++) {
                    elements.addAll(requireNonNullElse((List<?>) rows.get(row), List.of()));
                    offsets[row + 1] = elements.size();
                }
                yield new ListArray(offsets, build(type.children().getFirst(), elements), validity);
            }
            case STRUCT -> new StructArray(
                    rows.size(),
                    IntStream.range(0, type.children().size())
                            .mapToObj(member -> build(type.children().get(member), rows.stream().map(row -> row == null ? null : ((List<?>) row).get(member)).toList()))
                            .toList(),
                    validity);
            default -> ColumnArrays.of(type.physicalType(), rows.stream().map(Scalar.class::cast).toList());
        };
    }

    /// Each row as null, a [Scalar], or the list of its elements or members.
    public static List<Object> rows(ColumnArray array)
    {
        FlatArray flat = array.flatten();
        List<List<Object>> children = switch (flat) {
            case ListArray list -> List.of(rows(list.elements()));
            case StructArray struct -> struct.members().stream().map(RandomArrays::rows).toList();
            default -> List.of();
        };
        return IntStream.range(0, flat.length())
                .mapToObj(row -> flat.isNull(row) ? null : switch (flat) {
                    case ListArray list -> children.getFirst().subList(list.offsets()[row], list.offsets()[row + 1]);
                    case StructArray _ -> children.stream().map(member -> member.get(row)).toList();
                    default -> flat.scalar(row);
                })
                .toList();
    }

    public static RowMask mask(Random random, int length)
    {
        double density = new double[] {0.01, 0.5, 0.95, 1}[random.nextInt(4)];
        RowMask mask = RowMask.all(length);
        mask.retainIf(_ -> random.nextDouble() < density);
        return mask;
    }
}
