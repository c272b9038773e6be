package io.qfc.format.encoding;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.bytes.CorruptDataException;
import io.qfc.format.bytes.FormatException;
import io.qfc.format.expression.LikePattern;
import io.qfc.format.expression.NullTest;
import io.qfc.format.expression.ValuePredicate;
import io.qfc.format.expression.ValueRange;
import io.qfc.format.expression.ValueSet;
import io.qfc.format.schema.DataType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.TreeSet;

import static io.qfc.format.encoding.TestingColumn.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/// Every encoding must give back the bits it was given, by range and by mask, and filter as decoding and then filtering does.
final class TestEncodingConformance
{
    private static final EncodingRegistry REGISTRY = EncodingRegistry.standard();
    private static final long SEED = Long.getLong("seed", 1);
    private static final int ROWS = 3000;

    static List<TestingColumn> columns()
    {
        return TestingColumn.all();
    }

    @Test
    void testColumnsReachEveryEncoding()
    {
        for (Encoding encoding : REGISTRY.encodings()) {
            assertThat(columns()).as(encoding.name()).anyMatch(column -> column.cascade().startsWith(encoding.name()));
        }
    }

    @ParameterizedTest
    @MethodSource("columns")
    void testChoice(TestingColumn column)
    {
        assertThat(store(column, column.generate(SEED, 8192), EncodingGoal.FAST).describe()).startsWith(column.cascade());
    }

    @ParameterizedTest
    @MethodSource("columns")
    void testRoundTrip(TestingColumn column)
    {
        for (int length : new int[] {0, 1, 2, 16, 65, 1023, 1024, 1025}) {
            FlatArray values = column.generate(SEED + length, length);
            EncodedArray stored = store(column, values, EncodingGoal.FAST);
            assertThat(stored.length()).isEqualTo(length);
            assertSameRows(stored.decode(0, length), values, stored);
            assertThat(stored.decode(length, 0).length()).isZero();
            assertThat(stored.decode(length, RowMask.none(0)).length()).isZero();
        }
    }

    @ParameterizedTest
    @MethodSource("columns")
    void testSmallGoal(TestingColumn column)
    {
        FlatArray values = column.generate(SEED, 1500);
        for (Style style : Style.values()) {
            Proposal proposal = new Planner(REGISTRY, EncodingGoal.SMALL, style).chooseNested(new Hints(), column.type(), values);
            Slice bytes = proposal.write();
            assertThat(proposal.bytes()).isEqualTo(bytes.length());
            EncodedArray stored = REGISTRY.open(column.type(), values.length(), bytes);
            assertSameRows(stored.decode(0, values.length()), values, stored);
        }
    }

    @ParameterizedTest
    @MethodSource("columns")
    void testConstantAndDictionaryInput(TestingColumn column)
    {
        FlatArray entries = column.generate(SEED, 40);
        for (ColumnArray values : List.of(
                new ConstantArray(entries.slice(3, 1), 600),
                new DictionaryArray(new Random(SEED).ints(600, 0, 40).toArray(), entries),
                new DictionaryArray(new int[] {5, 6, 5}, entries))) {
            EncodedArray stored = store(column, values, EncodingGoal.FAST);
            assertSameRows(stored.decode(0, values.length()), values, stored);
        }
    }

    @ParameterizedTest
    @MethodSource("columns")
    void testRangesMasksAndFilters(TestingColumn column)
    {
        Random random = new Random(SEED);
        FlatArray values = column.generate(SEED, ROWS);
        EncodedArray stored = store(column, values, EncodingGoal.FAST);
        ColumnArray first = stored.decode(0, ROWS);
        for (double density : new double[] {1, 1, 0.9, 0.5, 0.1, 0.02, 0.002, 0}) {
            int offset = random.nextBoolean() ? random.nextInt(ROWS) : random.nextInt(3) * 1024;
            int length = random.nextBoolean() ? random.nextInt(ROWS - offset + 1) : ROWS - offset;
            RowMask mask = RowMask.all(length);
            mask.retainIf(_ -> random.nextDouble() < density);
            FlatArray range = values.slice(offset, length);
            assertSameRows(stored.decode(offset, length), range, stored);
            assertSameRows(stored.decode(offset, mask), range.select(mask), stored);

            for (ValuePredicate predicate : predicates(column.type(), values, random)) {
                RowMask expected = mask.copy();
                predicate.refineFlat(range, expected);
                RowMask actual = mask.copy();
                stored.refine(predicate, offset, actual);
                assertThat(actual.words()).as("seed %s: %s rows from %s of %s", SEED, length, offset, stored.describe()).isEqualTo(expected.words());
            }
        }
        // Later calls must not have written to what was handed out first.
        assertSameRows(first, values, stored);
    }

    private static List<ValuePredicate> predicates(DataType type, FlatArray values, Random random)
    {
        List<ValuePredicate> predicates = new ArrayList<>(List.of(NullTest.values()));
        ValueOrder order = ValueOrder.of(type).orElse(null);
        if (order == null) {
            return predicates;
        }
        TreeSet<Scalar> distinct = new TreeSet<>(order::compare);
        random.ints(24, 0, values.length()).mapToObj(values::scalar).filter(Objects::nonNull).filter(value -> !order.isNaN(value)).forEach(distinct::add);
        if (distinct.isEmpty()) {
            return predicates;
        }
        List<Scalar> points = List.copyOf(distinct);
        Scalar point = points.get(random.nextInt(points.size()));
        predicates.add(ValueSet.of(type));
        predicates.add(ValueSet.of(type, ValueRange.equalTo(point)));
        predicates.add(ValueSet.of(type, ValueRange.above(point, random.nextBoolean())));
        predicates.add(ValueSet.of(type, ValueRange.between(points.getFirst(), point)));
        predicates.add(new ValueSet(type, List.of(ValueRange.below(point, false), ValueRange.above(point, false)), true, true));
        predicates.add(new ValueSet(type, points.stream().map(ValueRange::equalTo).toList(), false, false));
        if (type.equals(TestingColumn.TEXT)) {
            String text = ((Scalar.Bytes) point).value().toStringUtf8();
            String start = text.substring(0, random.nextInt(text.length() + 1));
            for (String pattern : List.of(text, start + "%", "%" + start + "%", "th_ %")) {
                predicates.add(LikePattern.compile(pattern, Optional.empty(), random.nextInt(4) == 0).orElseThrow());
            }
        }
        return predicates;
    }

    /// Damage either is refused or yields an array whose every row can be read.
    @ParameterizedTest
    @MethodSource("columns")
    void testDamagedBytes(TestingColumn column)
    {
        Random random = new Random(SEED);
        int length = 1100;
        FlatArray values = column.generate(SEED, length);
        Slice bytes = new ArrayEncoder(REGISTRY, EncodingGoal.FAST).encode(column.type(), values);
        List<ValuePredicate> predicates = predicates(column.type(), values, random);
        for (int trial = 0; trial < Integer.getInteger("damageTrials", 40); trial++) {
            Slice cut = bytes.slice(0, random.nextInt(bytes.length()));
            assertThatThrownBy(() -> REGISTRY.open(column.type(), length, cut)).isInstanceOf(CorruptDataException.class);

            Slice damaged = bytes.copy();
            int position = random.nextInt(trial % 2 == 0 ? Math.min(24, bytes.length()) : bytes.length());
            damaged.setByte(position, damaged.getByte(position) ^ (trial % 3 == 0 ? random.nextInt(1, 256) : 1 << random.nextInt(Byte.SIZE)));
            RowMask mask = RowMask.all(length - 7);
            int stride = random.nextBoolean() ? 2 : 200;
            mask.retainIf(row -> row % stride == 0);
            ValuePredicate predicate = predicates.get(random.nextInt(predicates.size()));
            try {
                EncodedArray stored = REGISTRY.open(column.type(), length, damaged);
                switch (random.nextInt(3)) {
                    case 0 -> assertThat(rows(stored.decode(0, length))).hasSize(length);
                    case 1 -> assertThat(rows(stored.decode(7, mask))).hasSize(mask.count());
                    default -> stored.refine(predicate, 7, mask);
                }
            }
            catch (FormatException refusal) {
                assertThat(refusal).message().isNotBlank();
            }
        }
    }

    /// The bytes are opened as an unaligned view that ends where its buffer does.
    private static EncodedArray store(TestingColumn column, ColumnArray values, EncodingGoal goal)
    {
        Slice bytes = new ArrayEncoder(REGISTRY, goal).encode(column.type(), values);
        Slice view = Slices.allocate(bytes.length() + 3).slice(3, bytes.length());
        view.setBytes(0, bytes);
        return REGISTRY.open(column.type(), values.length(), view);
    }

    private static void assertSameRows(ColumnArray actual, ColumnArray expected, EncodedArray stored)
    {
        assertThat(actual.physicalType()).isEqualTo(expected.physicalType());
        assertThat(rows(actual)).as("seed %s: %s", SEED, stored.describe()).isEqualTo(rows(expected));
    }
}
