package io.qfc.format.summary;

import io.airlift.slice.XxHash64;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.schema.Grouping;

/// Count-Min sketches or Count-Sketches shared by groups. In each row of the grid a group hashes to one
/// cell, where its items are counted under a key of both group and item, so that groups do not add up.
///
/// `body := keys (of groups) | keys (of items) | matrix (cells row by row)`
final class HydraFrequencySummary
        extends Summary
        implements Input.GroupedItems, Readout.GroupFrequencies
{
    private final ItemKeys groups;
    private final ItemKeys items;
    private final Grouping.Shared grid;
    private final CountMatrix matrix;

    HydraFrequencySummary(SummaryFactory factory, long seed, Grouping.Shared grid, CountMatrix matrix)
    {
        super(factory);
        groups = new ItemKeys(seed);
        items = new ItemKeys(seed);
        this.grid = grid;
        this.matrix = matrix;
    }

    @Override
    public void add(Item group, Item item)
    {
        long groupKey = groups.admit(group);
        long itemKey = items.admit(item);
        for (int row = 0; row < grid.rows(); row++) {
            long groupHash = XxHash64.hash(row, groupKey);
            matrix.add(cellOf(row, groupHash), XxHash64.hash(groupHash, itemKey));
        }
    }

    @Override
    public long frequency(Item group, Item item)
    {
        long groupKey = groups.keyOf(group);
        long itemKey = items.keyOf(item);
        long[] estimates = new long[grid.rows()];
        for (int row = 0; row < estimates.length; row++) {
            long groupHash = XxHash64.hash(row, groupKey);
            estimates[row] = matrix.estimate(cellOf(row, groupHash), XxHash64.hash(groupHash, itemKey));
        }
        return Math.max(0, matrix.combine(estimates));
    }

    private int cellOf(int row, long groupHash)
    {
        return row * grid.columns() + CountMatrix.reduce(groupHash, grid.columns());
    }

    @Override
    public long retainedBytes()
    {
        return BASE_BYTES + matrix.retainedBytes();
    }

    @Override
    void absorb(Summary other)
    {
        HydraFrequencySummary that = (HydraFrequencySummary) other;
        groups.merge(that.groups);
        items.merge(that.items);
        matrix.merge(that.matrix);
    }

    @Override
    void write(ByteWriter output)
    {
        groups.write(output);
        items.write(output);
        matrix.write(output);
    }

    @Override
    void read(ByteReader input)
    {
        groups.read(input);
        items.read(input);
        matrix.read(input);
    }
}
