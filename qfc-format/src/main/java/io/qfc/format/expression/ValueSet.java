package io.qfc.format.expression;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.NarrowOrder;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueHash;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/// Membership of a set of ranges, with null and NaN each in or out. It expresses every SQL
/// comparison with constants, IN, IS NULL, and their negations.
public final class ValueSet
        implements ValuePredicate
{
    /// Past this many values, probing a bloom filter costs about as much as it saves.
    private static final int MAX_CANDIDATES = 1024;

    private final DataType type;
    private final ValueOrder order;
    private final List<ValueRange> ranges;
    private final boolean nullAllowed;
    private final boolean nanAllowed;
    private final @Nullable LongRanges keyRanges;
    private final Supplier<RangeSearch> search;
    private final Supplier<Optional<List<Long>>> candidateHashes = Suppliers.memoize(this::hashSingleValues);

    /// @param type an ordered type
    /// @param ranges ascending and disjoint
    public ValueSet(DataType type, List<ValueRange> ranges, boolean nullAllowed, boolean nanAllowed)
    {
        this.type = type;
        this.order = ValueOrder.of(type).orElseThrow(() -> new IllegalArgumentException(type + " has no order"));
        this.ranges = ImmutableList.copyOf(ranges);
        this.nullAllowed = nullAllowed;
        this.nanAllowed = nanAllowed;
        this.keyRanges = order instanceof NarrowOrder narrow ? toKeyRanges(narrow, this.ranges, nanAllowed) : null;
        this.search = Suppliers.memoize(() -> new RangeSearch(type, order, this.ranges));
    }

    /// The non-null, non-NaN values in `ranges`, which ascend.
    public static ValueSet of(DataType type, ValueRange... ranges)
    {
        return new ValueSet(type, List.of(ranges), false, false);
    }

    /// The members of `values`, of a type of signed integers.
    public static ValueSet of(DataType type, LongRanges values)
    {
        List<ValueRange> ranges = IntStream.range(0, values.rangeCount())
                .mapToObj(range -> ValueRange.between(Scalar.of(values.low(range)), Scalar.of(values.high(range))))
                .toList();
        return new ValueSet(type, ranges, false, false);
    }

    private static LongRanges toKeyRanges(NarrowOrder order, List<ValueRange> ranges, boolean nanAllowed)
    {
        long greatest = order.hasNaN() ? NarrowOrder.NAN_KEY - 1 : Long.MAX_VALUE;
        LongRanges.Builder keys = LongRanges.builder();
        for (ValueRange range : ranges) {
            long low = range.low() instanceof Scalar.Narrow(long value) ? order.key(value) : Long.MIN_VALUE;
            long high = range.high() instanceof Scalar.Narrow(long value) ? order.key(value) : greatest;
            boolean lowOpen = range.low() != null && !range.lowInclusive();
            boolean highOpen = range.high() != null && !range.highInclusive();
            if (!(lowOpen && low == Long.MAX_VALUE) && !(highOpen && high == Long.MIN_VALUE)) {
                keys.add(lowOpen ? low + 1 : low, highOpen ? high - 1 : high);
            }
        }
        if (nanAllowed && order.hasNaN()) {
            keys.add(NarrowOrder.NAN_KEY, NarrowOrder.NAN_KEY);
        }
        return keys.build();
    }

    public DataType type()
    {
        return type;
    }

    public List<ValueRange> ranges()
    {
        return ranges;
    }

    public boolean nullAllowed()
    {
        return nullAllowed;
    }

    public boolean nanAllowed()
    {
        return nanAllowed;
    }

    /// The non-null members as raw values, if those are plain signed integers.
    /// Encodings use this to test values without decoding them.
    public Optional<LongRanges> integerRanges()
    {
        return order == NarrowOrder.SIGNED ? Optional.ofNullable(keyRanges) : Optional.empty();
    }

    @Override
    public void refineFlat(FlatArray values, RowMask mask)
    {
        long[] validity = values.validity();
        RowMask nulls = null;
        if (validity != null && nullAllowed) {
            nulls = mask.copy();
            mask.retain(validity);
            nulls.removeAll(mask);
        }
        mask.retain(validity);

        if (keyRanges == null) {
            search.get().refine(values, mask);
        }
        else if (order == NarrowOrder.SIGNED && values instanceof IntArray ints) {
            keyRanges.refine(ints.values(), mask);
        }
        else {
            keyRanges.refine(((NarrowOrder) order).keys((IntegerArray) values), mask);
        }

        if (nulls != null) {
            mask.addAll(nulls);
        }
    }

    @Override
    public Verdict judge(ColumnStatistics statistics)
    {
        Verdict ordered = statistics.mayHaveOrderedValues() ? judgeBounds(statistics.min().boundValue(), statistics.max().boundValue()) : null;
        boolean nulls = statistics.mayHaveNulls();
        boolean nans = order.hasNaN() && statistics.mayHaveNaN();
        return Verdict.of(
                (nulls && nullAllowed) || (nans && nanAllowed) || (ordered != null && ordered != Verdict.NONE),
                (nulls && !nullAllowed) || (nans && !nanAllowed) || (ordered != null && ordered != Verdict.ALL));
    }

    private Verdict judgeBounds(Optional<Scalar> min, Optional<Scalar> max)
    {
        if (keyRanges != null) {
            NarrowOrder narrow = (NarrowOrder) order;
            return keyRanges.judge(
                    min.map(value -> narrow.key(((Scalar.Narrow) value).value())).orElse(Long.MIN_VALUE),
                    max.map(value -> narrow.key(((Scalar.Narrow) value).value())).orElse(narrow.hasNaN() ? NarrowOrder.NAN_KEY - 1 : Long.MAX_VALUE));
        }
        int index = min.map(this::firstRangeNotBefore).orElse(0);
        if (index == ranges.size()) {
            return Verdict.NONE;
        }
        ValueRange range = ranges.get(index);
        boolean coversMin = min.map(value -> !range.startsAfter(order, value)).orElse(range.low() == null);
        boolean coversMax = max.map(value -> !range.endsBefore(order, value)).orElse(range.high() == null);
        return Verdict.of(max.map(value -> !range.startsAfter(order, value)).orElse(true), !coversMin || !coversMax);
    }

    private int firstRangeNotBefore(Scalar value)
    {
        int from = 0;
        int to = ranges.size();
        while (from < to) {
            int middle = (from + to) >>> 1;
            if (ranges.get(middle).endsBefore(order, value)) {
                from = middle + 1;
            }
            else {
                to = middle;
            }
        }
        return from;
    }

    @Override
    public Optional<List<Long>> candidateHashes()
    {
        return candidateHashes.get();
    }

    private Optional<List<Long>> hashSingleValues()
    {
        if (nullAllowed || (nanAllowed && order.hasNaN()) || ranges.size() > MAX_CANDIDATES || !ranges.stream().allMatch(range -> range.isSingleValue(order))) {
            return Optional.empty();
        }
        return Optional.of(ranges.stream().map(range -> ValueHash.of(type, range.low())).toList());
    }
}
