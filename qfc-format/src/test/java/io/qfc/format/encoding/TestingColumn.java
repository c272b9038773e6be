package io.qfc.format.encoding;

import io.airlift.slice.Slices;
import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.ListArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.StructArray;
import io.qfc.format.array.WideArray;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Member;
import io.qfc.format.schema.PhysicalType;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

import static io.qfc.format.schema.DataType.Primitive.BINARY;
import static io.qfc.format.schema.DataType.Primitive.BOOLEAN;
import static io.qfc.format.schema.DataType.Primitive.FLOAT32;
import static io.qfc.format.schema.DataType.Primitive.FLOAT64;
import static io.qfc.format.schema.DataType.Primitive.INT16;
import static io.qfc.format.schema.DataType.Primitive.INT32;
import static io.qfc.format.schema.DataType.Primitive.INT64;
import static io.qfc.format.schema.DataType.Primitive.INT8;
import static io.qfc.format.schema.DataType.Primitive.UUID;
import static java.nio.charset.StandardCharsets.UTF_8;

/// A kind of data, and how the cascade chosen for some thousands of its rows begins.
public record TestingColumn(String name, DataType type, String cascade, BiFunction<Random, Integer, FlatArray> generator)
{
    static final DataType TEXT = DataType.Utf8.UNBOUNDED;

    private static final DataType LONG_DECIMAL = new DataType.Decimal(38, 2);
    private static final List<String> WORDS = List.of(
            "the", "a", "column", "columns", "is", "packed", "into", "lanes", "naïve", "日本語", "reader", "skips", "every", "zone", "that", "cannot", "match", "\0", "internationalisation");
    private static final double[] AWKWARD = {Double.NaN, Double.longBitsToDouble(0xFFF8_0000_0000_0123L), -0.0, Double.NEGATIVE_INFINITY, Double.MIN_VALUE, Double.MAX_VALUE, Math.PI};

    interface Numbers
    {
        long at(Random random, int row);
    }

    public static List<TestingColumn> all()
    {
        TestingColumn small = numbers("small longs", INT64, "bitpacked", (random, _) -> random.nextInt(-500, 500));
        TestingColumn prose = text("prose", "fsst", (random, _) -> sentence(random));
        TestingColumn labels = text("labels", "dictionary(bitpacked, plain)", (random, _) -> WORDS.get(random.nextInt(4)));
        TestingColumn decimals = wide("long decimals", LONG_DECIMAL, "halves(constant, bitpacked)", (_, _) -> 0, (random, _) -> random.nextInt(1_000_000));
        TestingColumn prices = numbers("prices", FLOAT64, "alp(bitpacked)", (random, _) -> Double.doubleToRawLongBits(random.nextInt(-9_000, 900_000) / 100.0));
        return List.of(
                small,
                numbers("one number", INT32, "constant", (_, _) -> -7),
                numbers("random longs", INT64, "plain", (random, _) -> random.nextLong()),
                numbers("random ints", INT32, "plain", (random, _) -> random.nextInt()),
                numbers("random shorts", INT16, "plain", (random, _) -> random.nextInt()),
                numbers("random bytes", INT8, "plain", (random, _) -> random.nextInt()),
                numbers("booleans", BOOLEAN, "bitpacked", (random, _) -> random.nextInt(2)),
                numbers("small shorts", INT16, "bitpacked", (random, _) -> random.nextInt(-90, 90)),
                numbers("ints near the top", INT32, "bitpacked", (random, _) -> Integer.MAX_VALUE - random.nextInt(1 << 20)),
                numbers("longs near the bottom", INT64, "bitpacked", (random, _) -> Long.MIN_VALUE + random.nextLong(1L << 45)),
                numbers("extreme outliers", INT64, "bitpacked", (random, row) -> row % 211 == 5 ? (random.nextBoolean() ? Long.MIN_VALUE : Long.MAX_VALUE) : -random.nextInt(1, 1 << 20)),
                numbers("int outliers", INT32, "bitpacked", (random, row) -> row % 97 == 5 ? random.nextInt() : random.nextInt(1 << 14)),
                numbers("whole minutes", new DataType.Timestamp(6, false), "bitpacked", (random, _) -> 1_000_000_000_000_007L + random.nextInt(500_000) * 60_000_000L),
                numbers("int multiples", INT32, "bitpacked", (random, _) -> random.nextInt(-20_000, 20_000) * 100_000L),
                numbers("long runs", INT64, "run_length", (_, row) -> row / 300 * 0x9E37_79B9_7F4A_7C15L),
                numbers("byte runs", INT8, "run_length", (_, row) -> row / 70 * 37L),
                numbers("sequence", INT64, "delta(constant)", (_, row) -> 3L * row),
                numbers("wrapping ints", INT32, "delta(bitpacked)", (random, row) -> 1_000_003L * row + random.nextInt(4)),
                numbers("wrapping shorts", INT16, "delta", (_, row) -> 77L * row),
                numbers("few longs", INT64, "dictionary(bitpacked", (random, _) -> new SplittableRandom(random.nextInt(40)).nextLong()),
                numbers("few ints", INT32, "dictionary(bitpacked", (random, _) -> new SplittableRandom(random.nextInt(5)).nextInt()),
                prices,
                numbers("awkward doubles", FLOAT64, "alp", (random, _) -> Double.doubleToRawLongBits(awkward(random))),
                numbers("awkward floats", FLOAT32, "alp", (random, _) -> Float.floatToRawIntBits((float) awkward(random))),
                numbers("runs of doubles", FLOAT64, "", (random, row) -> Double.doubleToRawLongBits(row % 500 == 499 ? awkward(random) : row / 100 * 0.25)),
                decimals,
                wide("uuids", UUID, "plain", (random, _) -> random.nextLong(), (random, _) -> random.nextLong()),
                wide("few uuids", UUID, "dictionary", (_, row) -> new SplittableRandom(row % 9).nextLong(), (_, row) -> new SplittableRandom(-row % 9).nextLong()),
                wide("runs of uuids", UUID, "", (_, row) -> row / 2000, (_, row) -> row / 1000),
                prose,
                labels,
                text("one string", "constant", (_, _) -> "same"),
                text("empty strings", "constant", (_, _) -> ""),
                text("sorted labels", "dictionary(run_length", (_, row) -> "a fairly long label " + row / 400),
                text("repeated prose", "dictionary(bitpacked, fsst", (random, _) -> sentence(new Random(random.nextInt(600)))),
                text("serial names", "fsst", (_, row) -> "Customer#%09d".formatted(row * 7)),
                text("uneven prose", "fsst", (random, row) -> row < 500 ? Long.toString(random.nextLong(), 36) : "z".repeat(random.nextInt(90)) + row),
                new TestingColumn("noise", BINARY, "plain", (random, rows) -> strings(rows, _ -> noise(random))),
                small.withNulls("few", 0.03, "nullable(bitpacked)"),
                small.withNulls("many", 0.7, "nullable(bitpacked)"),
                small.withNulls("only", 1, "constant"),
                prices.withNulls("many", 0.4, "nullable(alp"),
                decimals.withNulls("few", 0.05, "nullable(halves"),
                decimals.withNulls("many", 0.6, "nullable(halves"),
                labels.withNulls("many", 0.3, "dictionary"),
                prose.withNulls("few", 0.1, "nullable(fsst"),
                prose.withNulls("many", 0.6, "nullable(fsst"),
                small.inLists(),
                prose.withNulls("few", 0.1, "").inLists().inLists(),
                struct(small, labels, prices.inLists(), struct(decimals)),
                struct(),
                map(labels, prices.withNulls("few", 0.1, "")));
    }

    static TestingColumn named(String name)
    {
        return all().stream().filter(column -> column.name().equals(name)).findFirst().orElseThrow();
    }

    public FlatArray generate(long seed, int rows)
    {
        return generator.apply(new Random(seed), rows);
    }

    @Override
    public String toString()
    {
        return name;
    }

    /// The rows as objects that are equal when their bits are.
    static List<Object> rows(ColumnArray array)
    {
        FlatArray flat = array.flatten();
        return IntStream.range(0, flat.length()).mapToObj(row -> flat.isNull(row) ? "null" : (Object) switch (flat) {
            case ListArray lists -> rows(lists.slice(row, 1).elements());
            case StructArray structs -> structs.members().stream().map(member -> rows(member.slice(row, 1))).toList();
            default -> flat.scalar(row);
        }).toList();
    }

    static TestingColumn numbers(String name, DataType type, String cascade, Numbers numbers)
    {
        return new TestingColumn(name, type, cascade, (random, rows) -> IntegerArray.of(type.physicalType(), IntStream.range(0, rows).mapToLong(row -> numbers.at(random, row)).toArray(), null));
    }

    static TestingColumn text(String name, String cascade, BiFunction<Random, Integer, String> strings)
    {
        return new TestingColumn(name, TEXT, cascade, (random, rows) -> strings(rows, row -> strings.apply(random, row).getBytes(UTF_8)));
    }

    private static TestingColumn wide(String name, DataType type, String cascade, Numbers highs, Numbers lows)
    {
        return new TestingColumn(name, type, cascade, (random, rows) -> new WideArray(IntStream.range(0, 2 * rows).mapToLong(i -> (i % 2 == 0 ? highs : lows).at(random, i / 2)).toArray(), null));
    }

    /// The first offset is not zero, as in a slice.
    private static FlatArray strings(int rows, IntFunction<byte[]> values)
    {
        List<Scalar.Bytes> scalars = IntStream.range(-1, rows).mapToObj(row -> Scalar.of(Slices.wrappedBuffer(row < 0 ? new byte[3] : values.apply(row)))).toList();
        return ColumnArrays.of(PhysicalType.BINARY, scalars).slice(1, rows);
    }

    private static String sentence(Random random)
    {
        return random.nextInt(50) == 0 ? "" : String.join(" ", random.ints(random.nextInt(4, 9), 0, WORDS.size()).mapToObj(WORDS::get).toList());
    }

    private static byte[] noise(Random random)
    {
        byte[] bytes = new byte[random.nextInt(20)];
        random.nextBytes(bytes);
        return bytes;
    }

    private static double awkward(Random random)
    {
        return random.nextInt(30) == 0 ? AWKWARD[random.nextInt(AWKWARD.length)] : random.nextInt(100_000) / 10.0;
    }

    private static long[] validity(Random random, int rows, double nullFraction)
    {
        RowMask present = RowMask.all(rows);
        present.retainIf(row -> random.nextDouble() >= nullFraction && (row < 1100 || row >= 1300));
        return present.words();
    }

    private TestingColumn withNulls(String amount, double fraction, String nullableCascade)
    {
        return new TestingColumn("%s with %s nulls".formatted(name, amount), type, nullableCascade, (random, rows) -> generator.apply(random, rows).withValidity(validity(random, rows, fraction)));
    }

    private TestingColumn inLists()
    {
        return new TestingColumn("lists of " + name, DataType.ListOf.of(type), "list(", (random, rows) -> lists(random, rows, count -> generator.apply(random, count)));
    }

    private static TestingColumn map(TestingColumn keys, TestingColumn values)
    {
        return new TestingColumn("maps", new DataType.MapOf(keys.type, values.type, true), "list(", (random, rows) -> lists(
                random,
                rows,
                count -> new StructArray(count, List.of(keys.generator.apply(random, count), values.generator.apply(random, count)), null)));
    }

    private static ListArray lists(Random random, int rows, IntFunction<FlatArray> elements)
    {
        long[] validity = validity(random, rows, 0.1);
        int[] offsets = new int[rows + 1];
        for (int row = 0; row < rows; row++) {
            offsets[row + 1] = offsets[row] + (Bitmaps.get(validity, row) ? random.nextInt(3) : 0);
        }
        return new ListArray(offsets, elements.apply(offsets[rows]), validity);
    }

    /// A struct is null only where its lists are, since those rows must be empty.
    private static TestingColumn struct(TestingColumn... members)
    {
        DataType type = new DataType.Struct(Arrays.stream(members).map(member -> Member.of(member.name, member.type)).toList());
        return new TestingColumn("structs of " + members.length, type, "struct", (random, rows) -> {
            List<FlatArray> arrays = Arrays.stream(members).map(member -> member.generator.apply(random, rows)).toList();
            long[] validity = arrays.stream().filter(ListArray.class::isInstance).map(FlatArray::validity).findFirst().orElseGet(() -> validity(random, rows, 0.1));
            return nullWhere(new StructArray(rows, arrays, null), validity);
        });
    }

    private static FlatArray nullWhere(FlatArray array, long[] validity)
    {
        FlatArray masked = array instanceof StructArray structs
                ? new StructArray(array.length(), structs.members().stream().map(member -> nullWhere(member.flatten(), validity)).toList(), null)
                : array;
        return masked.withValidity(Bitmaps.intersect(array.validity(), validity));
    }
}
