package io.qfc.plugin.split.aggregate;

import io.qfc.format.array.FlatArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueHash;
import io.qfc.format.compute.aggregate.Aggregation;
import io.qfc.format.expression.Expression;
import io.qfc.metastore.definition.PartitionField;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.plugin.expression.CompiledAggregation;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/// Sorts files into sets that provably share no group of an aggregation.
///
/// The proof uses functions of a group's keys that have one known value in all the rows of a file:
///
/// - a key itself, where statistics show that it is constant in the file;
/// - a partition field whose source is a key, where the file has the table's present partitioning. Its value is taken
///   in the table's present types, since a file from before a widening may have recorded another.
///
/// Rows of one group agree in every such function. So two files that differ in one of them share no group. A function
/// is used only if its value is known for every file, since a file for which it is not could share groups with any other.
/// Values are compared by their hashes, which are equal for values that group together. A collision merely joins two sets.
final class DisjointFileGroups
{
    private final TableDefinition table;
    private final Aggregation aggregation;
    /// The positions of the partition fields whose source is a key.
    private final List<Integer> keyedPartitionFields;
    /// By the hash of each function's value, where that is known.
    private final Map<List<OptionalLong>, FileGroup> bySignature = new LinkedHashMap<>();

    DisjointFileGroups(TableDefinition table, CompiledAggregation compiled)
    {
        this.table = table;
        this.aggregation = compiled.aggregation();
        this.keyedPartitionFields = IntStream.range(0, table.partitioning().size())
                .filter(position -> compiled.keys().contains(source(table.partitioning().get(position))))
                .boxed()
                .toList();
    }

    private Expression source(PartitionField field)
    {
        return table.fileSchema().field(field.sourceId()).reference();
    }

    boolean usesPartitions()
    {
        return !keyedPartitionFields.isEmpty();
    }

    /// The set for rows with these statistics.
    ///
    /// @param partition as [DataFile#partitionValues] gives it
    FileGroup groupOf(InputStatistics statistics, Optional<List<Optional<Scalar>>> partition)
    {
        List<OptionalLong> signature = new ArrayList<>();
        for (int key : aggregation.keys()) {
            signature.add(hashOfConstantKey(key, statistics));
        }
        for (int position : keyedPartitionFields) {
            signature.add(partition.isEmpty() ? OptionalLong.empty() : hashOfPartitionValue(position, partition.orElseThrow().get(position)));
        }
        return bySignature.computeIfAbsent(signature, _ -> new FileGroup());
    }

    private OptionalLong hashOfConstantKey(int key, InputStatistics statistics)
    {
        Optional<FlatArray> value = aggregation.constantKey(key, statistics.columns().get(key));
        return value.isEmpty() ? OptionalLong.empty() : OptionalLong.of(ValueHash.of(aggregation.inputTypes().get(key), value.orElseThrow())[0]);
    }

    private OptionalLong hashOfPartitionValue(int position, Optional<Scalar> value)
    {
        PartitionField field = table.partitioning().get(position);
        return OptionalLong.of(ValueHash.of(field.resultType(source(field).type()), value.orElse(null)));
    }

    /// Joins the sets that differ only in functions that are unknown for some file.
    List<FileGroup> build()
    {
        List<Integer> knownEverywhere = IntStream.range(0, aggregation.keys().size() + keyedPartitionFields.size())
                .filter(function -> bySignature.keySet().stream().allMatch(signature -> signature.get(function).isPresent()))
                .boxed()
                .toList();
        Map<List<OptionalLong>, FileGroup> disjoint = new LinkedHashMap<>();
        bySignature.forEach((signature, group) -> disjoint.computeIfAbsent(knownEverywhere.stream().map(signature::get).toList(), _ -> new FileGroup()).addAll(group));
        return List.copyOf(disjoint.values());
    }
}
