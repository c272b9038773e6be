package io.qfc.format.compute.aggregate;

import com.google.common.collect.ImmutableList;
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
            if (aggregate.input().isPresent()) {
                DataType type = inputTypes.get(aggregate.input().orElseThrow());
                checkArgument(aggregate.kind().resultType(type).isPresent(), "cannot compute %s of %s", aggregate.kind(), type);
            }
        }
    }

    /// The value or null, as an array of one row, if statistics prove that a key is the same in all their rows.
    public Optional<FlatArray> soleValue(int key, ColumnStatistics statistics)
    {
        return statistics.mayHaveNulls() && !statistics.isAllNull() ? Optional.empty() : SoleValue.of(inputTypes.get(key), statistics);
    }

    /// The keys of some rows, if their statistics prove that they are all of one group.
    Optional<List<FlatArray>> soleGroup(IntFunction<ColumnStatistics> statistics)
    {
        List<FlatArray> values = new ArrayList<>(keys.size());
        for (int key : keys) {
            Optional<FlatArray> value = soleValue(key, statistics.apply(key));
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
        return soleGroup(statistics).isPresent() && aggregates.stream().allMatch(aggregate ->
                aggregate.input().stream().allMatch(input -> aggregate.kind().isAnsweredBy(inputTypes.get(input), statistics.apply(input))));
    }

    List<DataType> keyTypes()
    {
        return keys.stream().map(inputTypes::get).toList();
    }
}
