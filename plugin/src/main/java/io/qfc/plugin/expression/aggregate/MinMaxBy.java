package io.qfc.plugin.expression.aggregate;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.NarrowOrder;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.compute.aggregate.Accumulator;
import io.qfc.format.compute.aggregate.AggregateFunction;
import io.qfc.format.compute.aggregate.ColumnEstimate;
import io.qfc.format.compute.aggregate.HeldValues;
import io.qfc.format.compute.aggregate.MemoryEstimates;
import io.qfc.format.schema.DataType;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

import static io.airlift.slice.SizeOf.sizeOf;

/// `min_by(x, y)` or `max_by(x, y)`: the `x`, even if it is null, of a row with the least or the greatest `y`. Either
/// prefers any number to NaN. Of rows that tie, any may win.
record MinMaxBy(DataType valueType, DataType keyType, boolean maximum)
        implements AggregateFunction
{
    private static final int VALUE = 0;
    private static final int KEY = 1;

    static Optional<AggregateFunction> bindMin(List<DataType> argumentTypes)
    {
        return bind(argumentTypes, false);
    }

    static Optional<AggregateFunction> bindMax(List<DataType> argumentTypes)
    {
        return bind(argumentTypes, true);
    }

    private static Optional<AggregateFunction> bind(List<DataType> argumentTypes, boolean maximum)
    {
        if (argumentTypes.size() != 2 || !argumentTypes.stream().allMatch(type -> ValueOrder.of(type).isPresent())) {
            return Optional.empty();
        }
        return Optional.of(new MinMaxBy(argumentTypes.get(VALUE), argumentTypes.get(KEY), maximum));
    }

    @Override
    public List<DataType> argumentTypes()
    {
        return List.of(valueType, keyType);
    }

    @Override
    public DataType resultType()
    {
        return valueType;
    }

    @Override
    public String toSql(List<String> arguments)
    {
        return "%s(%s)".formatted(maximum ? "max_by" : "min_by", String.join(", ", arguments));
    }

    @Override
    public boolean skipsNull(int argument)
    {
        return argument == KEY;
    }

    /// The winning row, which is merged by adding it like any other.
    @Override
    public List<DataType> stateTypes()
    {
        return argumentTypes();
    }

    @Override
    public Accumulator newAccumulator()
    {
        return new Winners(this);
    }

    @Override
    public double estimatedBytes(double rowCount, double groupCount, List<ColumnEstimate> arguments)
    {
        double heldBytes = 2 * HeldValues.OVERHEAD_BYTES + MemoryEstimates.entryBytes(valueType, arguments.get(VALUE)) + MemoryEstimates.entryBytes(keyType, arguments.get(KEY));
        return groupCount * (MemoryEstimates.LONG_STATE_BYTES + heldBytes);
    }

    /// Compares two rows of one batch.
    private interface Contest
    {
        boolean beats(int challenger, int holder);
    }

    /// Finds each group's best row within a batch first, so that a group copies at most one row of it.
    private static final class Winners
            implements Accumulator
    {
        private static final int NONE = -1;

        private final ValueOrder order;
        private final boolean maximum;
        private final HeldValues values;
        private final HeldValues keys;
        /// The best row of each group in the batch that is being added. Between batches, all are [#NONE].
        private int[] bestRows = {};

        Winners(MinMaxBy function)
        {
            this.order = ValueOrder.of(function.keyType()).orElseThrow();
            this.maximum = function.maximum();
            this.values = new HeldValues(function.valueType());
            this.keys = new HeldValues(function.keyType());
        }

        @Override
        public void grow(int capacity)
        {
            values.grow(capacity);
            keys.grow(capacity);
            bestRows = new int[capacity];
            Arrays.fill(bestRows, NONE);
        }

        @Override
        public void add(int[] groups, RecordBatch arguments)
        {
            FlatArray batchKeys = arguments.column(KEY).flatten();
            findBestRows(groups, batchKeys);
            for (int group : groups) {
                int row = bestRows[group];
                if (row != NONE) {
                    bestRows[group] = NONE;
                    FlatArray held = keys.get(group);
                    if (held == null || beats(batchKeys, row, held, 0)) {
                        keys.set(group, batchKeys, row);
                        values.set(group, arguments.column(VALUE), row);
                    }
                }
            }
        }

        private void findBestRows(int[] groups, FlatArray batchKeys)
        {
            Contest contest = (challenger, holder) -> beats(batchKeys, challenger, batchKeys, holder);
            if (order instanceof NarrowOrder narrow) {
                long[] narrowKeys = narrow.keys((IntegerArray) batchKeys);
                contest = (challenger, holder) -> narrow.prefers(narrowKeys[challenger], narrowKeys[holder], maximum);
            }
            for (int row = 0; row < groups.length; row++) {
                int best = bestRows[groups[row]];
                if (best == NONE || contest.beats(row, best)) {
                    bestRows[groups[row]] = row;
                }
            }
        }

        private boolean beats(FlatArray challengers, int challenger, FlatArray holders, int holder)
        {
            if (order instanceof NarrowOrder narrow) {
                return narrow.prefers(narrow.key(((IntegerArray) challengers).get(challenger)), narrow.key(((IntegerArray) holders).get(holder)), maximum);
            }
            int comparison = order.compare(challengers, challenger, holders, holder);
            return maximum ? comparison > 0 : comparison < 0;
        }

        @Override
        public List<ColumnArray> exportState(int groupCount)
        {
            return List.of(values.toArray(0, groupCount), keys.toArray(0, groupCount));
        }

        @Override
        public void mergeState(int[] groups, RecordBatch state)
        {
            add(groups, state);
        }

        @Override
        public FlatArray results(int firstGroup, long[] rowCounts)
        {
            return values.toArray(firstGroup, rowCounts.length);
        }

        @Override
        public long retainedBytes()
        {
            return values.retainedBytes() + keys.retainedBytes() + sizeOf(bestRows);
        }
    }
}
