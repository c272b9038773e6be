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

/// Leads an aggregation through as many passes over its input as its memory requires; usually one.
///
/// In a pass each thread fills a [table][#newTable], and every row goes to one of them. If the tables
/// outgrow the caller's budget, the pass is [abandoned][#divide] for several that each take a share
/// of the groups, by hash. Where distinct values take up the room, it is they that are shared out.
/// For use by one thread.
public final class Passes
{
    /// A table with fewer groups and distinct values is not worth dividing, whatever its size.
    private static final int MIN_ENTRIES = 64;
    private static final int MAX_BITS_PER_DIVISION = 6;

    private final Aggregation aggregation;
    /// The shares that remain, the current one first.
    private final Deque<Share> groupShares = new ArrayDeque<>(List.of(Share.WHOLE));
    private final Deque<Share> valueShares = new ArrayDeque<>(List.of(Share.WHOLE));
    /// The current groups, with the counts of the shares of values that are done.
    private @Nullable GroupTable counted;

    public Passes(Aggregation aggregation)
    {
        this.aggregation = requireNonNull(aggregation, "aggregation is null");
    }

    public boolean isFinished()
    {
        return groupShares.isEmpty();
    }

    /// An empty table for the current pass.
    public GroupTable newTable()
    {
        return new GroupTable(aggregation, groupShares.element(), valueShares.element());
    }

    /// Whether dividing the current pass would make this table smaller. Any thread that owns the table may ask.
    public static boolean isDivisible(GroupTable table)
    {
        return table.groupCount() + table.distinctValueCount() >= MIN_ENTRIES;
    }

    /// Abandons the current pass for several smaller ones.
    ///
    /// @param progress roughly the fraction of the input that the tables had taken in
    public void divide(List<GroupTable> tables, double progress)
    {
        long groups = tables.stream().mapToLong(GroupTable::groupCount).sum();
        boolean byValue = aggregation.keys().isEmpty() || tables.stream().mapToLong(GroupTable::distinctValueCount).sum() > 2 * groups;
        Deque<Share> shares = byValue ? valueShares : groupShares;
        checkState(shares.element().isDivisible(), "the aggregation needs more passes than can be made");
        int bits = Math.clamp((long) Math.ceil(-Math.log(progress) / Math.log(2)), 1, MAX_BITS_PER_DIVISION);
        shares.remove().divide(bits).reversed().forEach(shares::addFirst);
        if (!byValue) {
            startGroups();
        }
    }

    /// Ends the current pass, whose tables have taken in all the input, and returns the groups that are now final.
    /// The iterator throws [SumOverflowException] at a sum that does not fit its type.
    public Iterator<RecordBatch> complete(List<GroupTable> tables)
    {
        GroupTable merged = Collections.max(tables, Comparator.comparingInt(GroupTable::groupCount));
        for (GroupTable table : tables) {
            if (table != merged) {
                merged.merge(table, true);
            }
        }
        if (counted != null) {
            counted.merge(merged, false);
            merged = counted;
        }
        merged.forgetDistinctValues();
        valueShares.remove();
        if (!valueShares.isEmpty()) {
            counted = merged;
            return Collections.emptyIterator();
        }
        groupShares.remove();
        startGroups();
        return merged.results();
    }

    /// What is carried from one pass to the next.
    public long retainedBytes()
    {
        return counted == null ? 0 : counted.retainedBytes();
    }

    private void startGroups()
    {
        counted = null;
        valueShares.clear();
        valueShares.add(Share.WHOLE);
    }
}
