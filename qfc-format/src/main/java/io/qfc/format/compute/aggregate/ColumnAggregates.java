package io.qfc.format.compute.aggregate;

import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.NarrowOrder;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

import static io.airlift.slice.SizeOf.sizeOf;
import static java.util.Objects.requireNonNull;

/// All the aggregates of one input column. It counts the nulls and keeps them from the accumulators,
/// which share one decoding of the column.
final class ColumnAggregates
{
    private final int position;
    private final DataType type;
    /// An average is computed from the sum's accumulator, and a count needs none.
    private final Map<AggregateKind, Accumulator> accumulators = new EnumMap<>(AggregateKind.class);
    private int capacity;
    /// Empty until there is a null.
    private long[] nulls = {};

    ColumnAggregates(int position, DataType type, Set<AggregateKind> kinds, Share distinctValues)
    {
        this.position = position;
        this.type = type;
        for (AggregateKind kind : kinds) {
            switch (kind) {
                case COUNT -> {}
                case COUNT_DISTINCT -> accumulators.put(kind, new DistinctCounts(type, distinctValues));
                case SUM, AVERAGE -> accumulators.put(AggregateKind.SUM, ValueOrder.of(type).orElseThrow().hasNaN() ? new FloatSums(type) : new ExactSums(type));
                case MIN, MAX -> accumulators.put(kind, extremes(kind, type));
            }
        }
    }

    private static Accumulator extremes(AggregateKind kind, DataType type)
    {
        if (ValueOrder.of(type).orElseThrow() instanceof NarrowOrder order && order != NarrowOrder.ZONED_TIME) {
            return new NarrowExtremes(kind, type.physicalType(), order);
        }
        return new ComparedExtremes(kind, type);
    }

    int position()
    {
        return position;
    }

    Optional<DistinctCounts> distinctCounts()
    {
        return Optional.ofNullable((DistinctCounts) accumulators.get(AggregateKind.COUNT_DISTINCT));
    }

    void grow(int newCapacity)
    {
        capacity = newCapacity;
        if (nulls.length > 0) {
            nulls = Arrays.copyOf(nulls, capacity);
        }
        accumulators.values().forEach(accumulator -> accumulator.grow(capacity));
    }

    /// Whether nothing is wanted but a count, which statistics showing no nulls make needless.
    boolean onlyCounts()
    {
        return accumulators.isEmpty();
    }

    void add(int[] groups, ColumnArray values)
    {
        int[] presentGroups = groups;
        ColumnArray presentValues = values;
        if (values.mayHaveNulls()) {
            RowMask present = Ids.present(values);
            RowMask absent = RowMask.all(groups.length);
            absent.removeAll(present);
            Ids.count(Ids.take(groups, absent.toRows()), nulls());
            if (onlyCounts()) {
                return;
            }
            int[] rows = present.toRows();
            presentGroups = Ids.take(groups, rows);
            presentValues = values.take(rows);
        }
        presentValues = decodedOnce(presentValues);
        for (Accumulator accumulator : accumulators.values()) {
            accumulator.add(presentGroups, presentValues);
        }
    }

    void add(int group, ColumnArray values)
    {
        RowMask present = Ids.present(values);
        addNulls(group, values.length() - present.count());
        if (!present.isEmpty() && !onlyCounts()) {
            ColumnArray presentValues = decodedOnce(values.select(present));
            accumulators.values().forEach(accumulator -> accumulator.add(group, presentValues));
        }
    }

    private ColumnArray decodedOnce(ColumnArray values)
    {
        return accumulators.size() > 1 && values.physicalType() != PhysicalType.BINARY ? values.flatten() : values;
    }

    /// Adds rows from their statistics, if those say enough.
    boolean tryAdd(int group, ColumnStatistics statistics)
    {
        if (!AggregateKind.COUNT.isAnsweredBy(type, statistics)) {
            return false;
        }
        for (AggregateKind kind : accumulators.keySet()) {
            if (!kind.isAnsweredBy(type, statistics)) {
                return false;
            }
        }
        addNulls(group, statistics.nullCount().exactValue().orElse(0L));
        if (!statistics.isAllNull()) {
            accumulators.values().forEach(accumulator -> accumulator.add(group, statistics));
        }
        return true;
    }

    private void addNulls(int group, long count)
    {
        if (count > 0) {
            nulls()[group] += count;
        }
    }

    private long[] nulls()
    {
        if (nulls.length == 0) {
            nulls = new long[capacity];
        }
        return nulls;
    }

    /// @param rowsAreNew false if this already has the other's rows, and lacks only its distinct values
    void merge(ColumnAggregates other, int[] groups, boolean rowsAreNew)
    {
        if (rowsAreNew && other.nulls.length > 0) {
            Ids.addCounts(other.nulls, groups, nulls());
        }
        other.accumulators.forEach((kind, accumulator) -> {
            if (rowsAreNew || kind == AggregateKind.COUNT_DISTINCT) {
                requireNonNull(accumulators.get(kind)).merge(accumulator, groups);
            }
        });
    }

    /// @param rowCounts the rows of each group from `first` on
    FlatArray results(AggregateKind kind, int first, long[] rowCounts)
    {
        long[] counts = rowCounts.clone();
        long[] validity = Bitmaps.full(counts.length);
        for (int i = 0; i < counts.length; i++) {
            counts[i] -= nulls.length == 0 ? 0 : nulls[first + i];
            if (counts[i] == 0) {
                Bitmaps.clear(validity, i);
            }
        }
        if (kind == AggregateKind.COUNT) {
            return new LongArray(counts, null);
        }
        FlatArray results = requireNonNull(accumulators.get(kind == AggregateKind.AVERAGE ? AggregateKind.SUM : kind)).results(kind, first, counts);
        return kind == AggregateKind.COUNT_DISTINCT ? results : results.withValidity(Bitmaps.nullIfFull(validity, counts.length));
    }

    long retainedBytes()
    {
        long bytes = sizeOf(nulls);
        for (Accumulator accumulator : accumulators.values()) {
            bytes += accumulator.retainedBytes();
        }
        return bytes;
    }
}
