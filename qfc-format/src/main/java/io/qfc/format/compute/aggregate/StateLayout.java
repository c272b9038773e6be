package io.qfc.format.compute.aggregate;

import com.google.common.collect.ImmutableList;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

/// Says which accumulators an [Aggregation] needs, and where their columns lie in a batch of its partial state.
///
/// ```
/// state     := key[keys] | int64 rowCount | arguments[]   (only the keys, if there are no aggregates)
/// arguments := int64 skippedRowCount (only if a null makes a row be skipped) | the state columns of each function
/// ```
/// Each set of [ArgumentColumns], and each function of them, appears once, in the order in which the aggregates first need it.
final class StateLayout
{
    private final Aggregation aggregation;
    private final Map<ArgumentColumns, Set<AggregateFunction>> functions = new LinkedHashMap<>();
    private final List<DataType> types = new ArrayList<>();
    private final Map<ArgumentColumns, Integer> skippedRowCountColumns = new HashMap<>();
    private final Map<AccumulatorKey, Integer> firstStateColumns = new HashMap<>();

    private record AccumulatorKey(ArgumentColumns arguments, AggregateFunction function) {}

    StateLayout(Aggregation aggregation)
    {
        this.aggregation = aggregation;
        for (Aggregate aggregate : aggregation.aggregates()) {
            functions.computeIfAbsent(aggregate.argumentColumns(), _ -> new LinkedHashSet<>()).add(aggregate.stateFunction());
        }

        types.addAll(aggregation.keyTypes());
        if (!functions.isEmpty()) {
            types.add(DataType.Primitive.INT64);
        }
        functions.forEach(this::appendColumns);
    }

    private void appendColumns(ArgumentColumns arguments, Set<AggregateFunction> argumentFunctions)
    {
        if (!arguments.nullSkipping().isEmpty()) {
            skippedRowCountColumns.put(arguments, types.size());
            types.add(DataType.Primitive.INT64);
        }
        for (AggregateFunction function : argumentFunctions) {
            firstStateColumns.put(new AccumulatorKey(arguments, function), types.size());
            types.addAll(function.stateTypes());
        }
    }

    /// The functions that need an accumulator, by their arguments and in the order of their columns.
    Map<ArgumentColumns, Set<AggregateFunction>> functions()
    {
        return functions;
    }

    List<DataType> types()
    {
        return ImmutableList.copyOf(types);
    }

    /// Whether state of this layout has everything that an aggregate, which may be of another aggregation, is computed from.
    boolean hasStateFor(Aggregate aggregate)
    {
        ArgumentColumns arguments = aggregate.argumentColumns();
        AggregateFunction function = aggregate.stateFunction();
        if (!function.stateTypes().isEmpty()) {
            return firstStateColumns.containsKey(new AccumulatorKey(arguments, function));
        }
        // A function without state needs only the counts of rows, whichever function they were kept for
        return arguments.nullSkipping().isEmpty() ? !functions.isEmpty() : skippedRowCountColumns.containsKey(arguments);
    }

    void checkColumns(RecordBatch state)
    {
        List<PhysicalType> expected = types.stream().map(DataType::physicalType).toList();
        List<PhysicalType> actual = state.columns().stream().map(ColumnArray::physicalType).toList();
        checkArgument(actual.equals(expected), "the partial state has columns of %s, but its aggregation has %s", actual, expected);
    }

    /// The columns of the keys that have these positions in the input.
    List<ColumnArray> keys(RecordBatch state, List<Integer> keys)
    {
        return keys.stream().map(key -> state.column(aggregation.keys().indexOf(key))).toList();
    }

    long[] rowCounts(RecordBatch state)
    {
        return longs(state.column(aggregation.keys().size()));
    }

    long[] skippedRowCounts(RecordBatch state, ArgumentColumns arguments)
    {
        Integer column = skippedRowCountColumns.get(arguments);
        if (column == null || IdArrays.isZeros(state.column(column))) {
            return new long[state.rowCount()];
        }
        return longs(state.column(column));
    }

    RecordBatch functionState(RecordBatch state, ArgumentColumns arguments, AggregateFunction function)
    {
        int first = requireNonNull(firstStateColumns.get(new AccumulatorKey(arguments, function)), "the function has no state here");
        return new RecordBatch(state.rowCount(), state.columns().subList(first, first + function.stateTypes().size()));
    }

    private static long[] longs(ColumnArray column)
    {
        return ((LongArray) column.flatten()).values();
    }
}
