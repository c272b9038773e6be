package io.qfc.format.compute.aggregate;

import io.qfc.format.array.RecordBatch;
import org.jspecify.annotations.Nullable;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

/// Runs an aggregation in as many passes over its input as its memory requires, which is usually one.
///
/// In a pass, each thread fills a [table][#newTable] and every row goes to one of the tables. If the tables outgrow
/// the caller's budget, the pass is [abandoned][#divide] and replaced by several that each keep one [HashPartition] of
/// the groups. If it is the values of [DistinctAccumulator]s that fill the memory, those are partitioned instead.
/// It is not thread-safe.
public final class MultiPassAggregation
{
    /// A table with fewer groups and distinct values is not worth dividing, whatever its size.
    private static final int MIN_ENTRIES = 64;
    private static final int MAX_BITS_PER_DIVISION = 6;

    private final Aggregation aggregation;
    /// The partitions that remain, with the current one first. Each partition of the groups goes through all those of the values.
    private final Deque<HashPartition> groupPartitions = new ArrayDeque<>(List.of(HashPartition.ALL));
    private final Deque<HashPartition> valuePartitions = new ArrayDeque<>(List.of(HashPartition.ALL));
    /// The groups of the current partition, with the results of the partitions of values that are done.
    private @Nullable GroupTable carriedOver;

    public MultiPassAggregation(Aggregation aggregation)
    {
        this.aggregation = requireNonNull(aggregation, "aggregation is null");
    }

    public boolean isFinished()
    {
        return groupPartitions.isEmpty();
    }

    /// An empty table for the current pass.
    public GroupTable newTable()
    {
        return new GroupTable(aggregation, groupPartitions.element(), valuePartitions.element());
    }

    /// Whether dividing the current pass would make this table smaller. Any thread that owns the table may ask.
    public static boolean isDivisible(GroupTable table)
    {
        return table.groupCount() + table.distinctValueCount() >= MIN_ENTRIES;
    }

    /// Abandons the current pass for several smaller ones.
    ///
    /// @param progress roughly the fraction of the input that the tables had been given
    public void divide(List<GroupTable> tables, double progress)
    {
        long groups = tables.stream().mapToLong(GroupTable::groupCount).sum();
        // Dividing by value helps only if one aggregate has several values in a group. Several aggregates may all have the same one.
        long distinctValues = tables.stream().mapToLong(GroupTable::maxDistinctValueCount).sum();
        boolean byValue = aggregation.keys().isEmpty() || distinctValues > 2 * groups;
        Deque<HashPartition> partitions = byValue ? valuePartitions : groupPartitions;
        checkState(partitions.element().isDivisible(), "the aggregation needs more passes than can be made");
        // If memory ran out after 1/n of the input, each of about n partitions should fit
        int bits = Math.clamp((long) Math.ceil(-Math.log(progress) / Math.log(2)), 1, MAX_BITS_PER_DIVISION);
        partitions.remove().divide(bits).reversed().forEach(partitions::addFirst);
        if (!byValue) {
            resetValuePartitions();
        }
    }

    /// Ends the current pass, whose tables have been given all the input, and returns the groups that are now final.
    /// The iterator throws [SumOverflowException] at a sum that does not fit its type.
    public Iterator<RecordBatch> complete(List<GroupTable> tables)
    {
        GroupTable merged = Collections.max(tables, Comparator.comparingInt(GroupTable::groupCount));
        for (GroupTable table : tables) {
            if (table != merged) {
                merged.merge(table);
            }
        }
        if (carriedOver != null) {
            carriedOver.mergeDistinctValues(merged);
            merged = carriedOver;
        }
        merged.forgetDistinctValues();
        valuePartitions.remove();
        if (!valuePartitions.isEmpty()) {
            carriedOver = merged;
            return Collections.emptyIterator();
        }
        groupPartitions.remove();
        resetValuePartitions();
        return merged.results();
    }

    /// The memory of the table that is carried over from one pass to the next.
    public long retainedBytes()
    {
        return carriedOver == null ? 0 : carriedOver.retainedBytes();
    }

    private void resetValuePartitions()
    {
        carriedOver = null;
        valuePartitions.clear();
        valuePartitions.add(HashPartition.ALL);
    }
}
