package io.qfc.format.compute.aggregate;

import com.google.common.collect.ImmutableList;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.GroupingEquality;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

import static com.google.common.base.Preconditions.checkArgument;

/// A GROUP BY. Its result has the keys and then the aggregates, with one row for each set of keys
/// that are equal for [grouping][GroupingEquality]. Without keys it has one row, even for no input.
///
/// @param inputTypes the types of the input's columns
/// @param keys positions among those columns
public record Aggregation(List<DataType> inputTypes, List<Integer> keys, List<Aggregate> aggregates)
{
    public Aggregation
    {
        inputTypes = ImmutableList.copyOf(inputTypes);
        keys = ImmutableList.copyOf(keys);
        aggregates = ImmutableList.copyOf(aggregates);
        for (int key : keys) {
            checkArgument(GroupingEquality.of(inputTypes.get(key)).isPresent(), "cannot group by %s", inputTypes.get(key));
        }
        for (Aggregate aggregate : aggregates) {
            List<DataType> types = aggregate.argumentColumns().select(inputTypes::get);
            checkArgument(types.equals(aggregate.function().argumentTypes()), "cannot compute %s of %s", aggregate.function(), types);
        }
    }

    /// The value of a key as an array of one row, which may be null, if statistics prove that all their rows have it.
    public Optional<FlatArray> constantKey(int key, ColumnStatistics statistics)
    {
        if (statistics.isAllNull()) {
            return Optional.of(ColumnArrays.nulls(inputTypes.get(key), 1));
        }
        return statistics.mayHaveNulls() ? Optional.empty() : ConstantColumns.nonNullValue(inputTypes.get(key), statistics);
    }

    /// The keys of some rows, if their statistics prove that they are all of one group.
    Optional<List<FlatArray>> constantKeys(IntFunction<ColumnStatistics> statistics)
    {
        List<FlatArray> values = new ArrayList<>(keys.size());
        for (int key : keys) {
            Optional<FlatArray> value = constantKey(key, statistics.apply(key));
            if (value.isEmpty()) {
                return Optional.empty();
            }
            values.add(value.orElseThrow());
        }
        return Optional.of(values);
    }

    /// Whether the statistics of some rows can stand in for the rows.
    public boolean isAnsweredBy(IntFunction<ColumnStatistics> statistics)
    {
        if (constantKeys(statistics).isEmpty()) {
            return false;
        }
        for (Aggregate aggregate : aggregates) {
            ArgumentColumns columns = aggregate.argumentColumns();
            if (!columns.isAnsweredBy(aggregate.stateFunction(), columns.select(statistics))) {
                return false;
            }
        }
        return true;
    }

    /// The types of the columns of [partial state][GroupTable#exportState], of which the keys come first.
    public List<DataType> stateTypes()
    {
        return new StateLayout(this).types();
    }

    /// Whether this aggregation can be computed from the partial state of `source`. That is so if its keys are among
    /// the source's keys, and the source keeps the state that each of its aggregates needs: a sum of a column, for
    /// example, also serves the average and the count. Both must give the same position to the same input column.
    public boolean canMergeStateOf(Aggregation source)
    {
        for (int key : keys) {
            if (!source.keys.contains(key) || !source.inputTypes.get(key).equals(inputTypes.get(key))) {
                return false;
            }
        }
        StateLayout layout = new StateLayout(source);
        return aggregates.stream().allMatch(layout::hasStateFor);
    }

    List<DataType> keyTypes()
    {
        return keys.stream().map(inputTypes::get).toList();
    }
}
