package io.qfc.format.compute.aggregate;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.IntArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.schema.DataType;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/// Takes the partial state of an [Aggregation] apart into that of each aggregate, and puts it together again. State that was
/// stored for one aggregation can so serve another that has some of its aggregates, in any order and beside new ones.
///
/// The state of one aggregate is a column that counts the rows that it has skipped, and then its function's own columns.
public final class MeasureStates
{
    private MeasureStates() {}

    public static List<DataType> types(AggregateFunction function)
    {
        return Lists.asList(DataType.Primitive.INT64, function.stateTypes().toArray(DataType[]::new));
    }

    /// Whether the state of `stored` has all that `wanted` needs, given that both are of the same arguments.
    public static boolean serves(AggregateFunction stored, AggregateFunction wanted)
    {
        AggregateFunction storedOwner = Aggregate.stateFunction(stored);
        AggregateFunction wantedOwner = Aggregate.stateFunction(wanted);
        if (!wantedOwner.stateTypes().isEmpty()) {
            return storedOwner.equals(wantedOwner);
        }
        return IntStream.range(0, wanted.argumentTypes().size()).allMatch(argument -> storedOwner.skipsNull(argument) == wantedOwner.skipsNull(argument));
    }

    /// The number of rows in each group of some exported state. The aggregation must have an aggregate.
    public static ColumnArray rowCounts(Aggregation aggregation, RecordBatch state)
    {
        return new LongArray(new StateLayout(aggregation).rowCounts(state), null);
    }

    /// The state of each of the aggregates.
    public static List<List<ColumnArray>> split(Aggregation aggregation, RecordBatch state)
    {
        StateLayout layout = new StateLayout(aggregation);
        List<List<ColumnArray>> measures = new ArrayList<>();
        for (Aggregate aggregate : aggregation.aggregates()) {
            List<ColumnArray> columns = new ArrayList<>();
            columns.add(new LongArray(layout.skippedRowCounts(state, aggregate.argumentColumns()), null));
            columns.addAll(layout.functionState(state, aggregate.argumentColumns(), aggregate.stateFunction()).columns());
            measures.add(columns);
        }
        return measures;
    }

    /// State that a table of the aggregation can [merge][GroupTable#mergeState].
    ///
    /// @param measures for each of the aggregates, the state of a function that [serves][#serves] it
    public static RecordBatch assemble(Aggregation aggregation, List<ColumnArray> keys, ColumnArray rowCounts, List<List<ColumnArray>> measures)
    {
        List<ColumnArray> columns = new ArrayList<>(keys);
        if (!measures.isEmpty()) {
            columns.add(rowCounts);
        }
        List<Aggregate> aggregates = aggregation.aggregates();
        new StateLayout(aggregation).functions().forEach((arguments, functions) -> {
            if (!arguments.nullSkipping().isEmpty()) {
                int position = Iterables.indexOf(aggregates, aggregate -> aggregate.argumentColumns().equals(arguments));
                columns.add(measures.get(position).getFirst());
            }
            for (AggregateFunction function : functions) {
                int position = Iterables.indexOf(aggregates, aggregate -> aggregate.argumentColumns().equals(arguments) && aggregate.stateFunction().equals(function));
                columns.addAll(measures.get(position).subList(1, 1 + function.stateTypes().size()));
            }
        });
        return new RecordBatch(rowCounts.length(), columns);
    }

    /// The state of groups in which every row has the same arguments: group `i` is `counts[i]` copies of row `i`, and at least one.
    /// It works for any function, by doubling the state of one copy and merging the powers of two that make up each count.
    public static List<ColumnArray> ofRepeatedRows(AggregateFunction function, RecordBatch arguments, long[] counts)
    {
        int arity = arguments.columns().size();
        Aggregation byRow = new Aggregation(
                ImmutableList.<DataType>builder().addAll(function.argumentTypes()).add(DataType.Primitive.INT32).build(),
                List.of(arity),
                List.of(new Aggregate(function, IntStream.range(0, arity).boxed().toList())));
        ColumnArray rowNumbers = new IntArray(IntStream.range(0, counts.length).toArray(), null);
        GroupTable copies = new GroupTable(byRow);
        copies.add(new RecordBatch(counts.length, ImmutableList.<ColumnArray>builder().addAll(arguments.columns()).add(rowNumbers).build()));

        GroupTable total = new GroupTable(byRow);
        for (int bit = 0; copies.groupCount() > 0; bit++) {
            RecordBatch power = copies.exportState();
            int shift = bit;
            total.mergeState(byRow, select(power, row -> (counts[row] >> shift & 1) == 1));
            RecordBatch toDouble = select(power, row -> counts[row] >> shift > 1);
            copies = new GroupTable(byRow);
            copies.mergeState(byRow, toDouble);
            copies.mergeState(byRow, toDouble);
        }
        return split(byRow, inRowOrder(total.exportState())).getFirst();
    }

    private static RecordBatch select(RecordBatch stateByRow, IntPredicate rows)
    {
        int[] rowNumbers = rowNumbers(stateByRow);
        return stateByRow.take(IntStream.range(0, rowNumbers.length).filter(group -> rows.test(rowNumbers[group])).toArray());
    }

    private static RecordBatch inRowOrder(RecordBatch stateByRow)
    {
        int[] rowNumbers = rowNumbers(stateByRow);
        int[] groups = new int[rowNumbers.length];
        for (int group = 0; group < groups.length; group++) {
            groups[rowNumbers[group]] = group;
        }
        return stateByRow.take(groups);
    }

    private static int[] rowNumbers(RecordBatch stateByRow)
    {
        return ((IntArray) stateByRow.column(0).flatten()).values();
    }
}
