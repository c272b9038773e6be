package io.qfc.plugin.aggregate;

import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueHash;
import io.qfc.format.compute.aggregate.Aggregation;
import io.qfc.format.expression.Expression;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.Verdict;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.metastore.definition.FileSchema;
import io.qfc.metastore.definition.PartitionField;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.Manifest;
import io.qfc.metastore.table.Pruner;
import io.qfc.metastore.table.Snapshot;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Sorts a snapshot's files into those that statistics answer and those that must be read, and
/// into portions that share no group. It reads no data file.
///
/// Each file has coordinates: the value of every key that is constant in it, and its value of every
/// partition field that is computed from a key. Where all files have some coordinate, files that
/// differ in it cannot hold rows of the same group.
final class Survey
{
    /// Opening a file, which may be a request to an object store, counts as this many rows.
    private static final long FILE_WORK = 250_000;
    private static final int BYTES_PER_ROW_OF_WORK = 32;

    private final TableDefinition definition;
    private final CompiledGrouping grouping;
    /// The positions of the partition fields whose source is a key.
    private final List<Integer> keyedPartitionFields;
    /// Coordinates are hashes, which agree for values that group together. A collision only joins two portions.
    private final Map<List<OptionalLong>, Portion> portions = new LinkedHashMap<>();
    /// The fields that the filter or the aggregation reads.
    private final List<FileSchema.Located> fieldsRead;
    private long entries;

    private Survey(Snapshot snapshot, CompiledGrouping grouping, RowPredicate filter)
    {
        this.definition = snapshot.definition();
        this.grouping = grouping;
        FileSchema schema = definition.fileSchema();
        this.fieldsRead = Stream.concat(filter.fields().stream(), grouping.inputs().stream().flatMap(input -> input.fields().stream()))
                .distinct()
                .map(path -> schema.field(schema.idAt(path)))
                .toList();
        this.keyedPartitionFields = IntStream.range(0, definition.partitioning().size())
                .filter(position -> grouping.keys().contains(source(definition.partitioning().get(position))))
                .boxed()
                .toList();
    }

    /// Portions that share no group; empty if they would list more than `maxEntries` files and sets of statistics.
    ///
    /// @param hint rules out groups that the engine is going to drop
    static Optional<List<Portion>> portions(Snapshot snapshot, CompiledGrouping grouping, RowPredicate filter, RowPredicate hint, long maxEntries)
    {
        Survey survey = new Survey(snapshot, grouping, filter);
        Pruner enforced = new Pruner(snapshot.definition(), filter);
        Pruner hinted = new Pruner(snapshot.definition(), hint);
        for (Manifest manifest : snapshot.manifests()) {
            survey.add(manifest, enforced, hinted);
            if (survey.entries > maxEntries) {
                return Optional.empty();
            }
        }
        return Optional.of(survey.disjointPortions());
    }

    private Expression source(PartitionField field)
    {
        FileSchema.Located source = definition.fileSchema().field(field.sourceId());
        return new Expression.Reference(source.path(), source.type());
    }

    private void add(Manifest manifest, Pruner enforced, Pruner hinted)
    {
        Verdict verdict = enforced.judge(manifest);
        if (verdict == Verdict.NONE || hinted.judge(manifest) == Verdict.NONE) {
            return;
        }
        InputStatistics whole = inputStatistics(manifest::statistics, manifest.totals().rowCount());
        if (verdict == Verdict.ALL && keyedPartitionFields.isEmpty() && grouping.isAnsweredBy(whole)) {
            addStatistics(portion(whole, Optional.empty()), whole);
            return;
        }
        for (DataFile file : manifest.files()) {
            Verdict fileVerdict = verdict == Verdict.ALL ? verdict : enforced.judge(file);
            if (fileVerdict == Verdict.NONE || hinted.judge(file) == Verdict.NONE) {
                continue;
            }
            InputStatistics statistics = inputStatistics(fieldId -> file.statistics(definition, fieldId), file.liveRowCount());
            Portion portion = portion(statistics, file.partitionValues(definition));
            if (fileVerdict == Verdict.ALL && grouping.isAnsweredBy(statistics)) {
                addStatistics(portion, statistics);
            }
            else {
                portion.add(file, work(file));
                entries++;
            }
        }
    }

    private long work(DataFile file)
    {
        long bytes = 0;
        for (FileSchema.Located field : fieldsRead) {
            bytes += switch (field.type().physicalType()) {
                case BYTE, SHORT, INT, LONG, WIDE -> Long.BYTES * file.rowCount();
                case BINARY, LIST, STRUCT -> file.statistics(definition, field.ids().id()).valueBytes().boundValue().orElse(file.sizeBytes());
            };
        }
        return FILE_WORK + Math.max(file.rowCount(), bytes / BYTES_PER_ROW_OF_WORK);
    }

    private void addStatistics(Portion portion, InputStatistics statistics)
    {
        entries -= portion.standIns().size();
        portion.add(statistics, grouping);
        entries += portion.standIns().size();
    }

    private InputStatistics inputStatistics(IntFunction<ColumnStatistics> byFieldId, long rowCount)
    {
        return grouping.inputStatistics(path -> byFieldId.apply(definition.fileSchema().idAt(path)), rowCount);
    }

    private Portion portion(InputStatistics statistics, Optional<List<Optional<Scalar>>> partition)
    {
        Aggregation aggregation = grouping.aggregation();
        List<OptionalLong> coordinates = new ArrayList<>();
        for (int key : aggregation.keys()) {
            coordinates.add(aggregation.constantKey(key, statistics.columns().get(key))
                    .map(value -> OptionalLong.of(ValueHash.of(aggregation.inputTypes().get(key), value)[0]))
                    .orElseGet(OptionalLong::empty));
        }
        for (int position : keyedPartitionFields) {
            PartitionField field = definition.partitioning().get(position);
            coordinates.add(partition
                    .map(values -> OptionalLong.of(ValueHash.of(field.resultType(source(field).type()), values.get(position).orElse(null))))
                    .orElseGet(OptionalLong::empty));
        }
        return portions.computeIfAbsent(coordinates, _ -> new Portion());
    }

    private List<Portion> disjointPortions()
    {
        List<Integer> common = IntStream.range(0, grouping.keys().size() + keyedPartitionFields.size())
                .filter(axis -> portions.keySet().stream().allMatch(coordinates -> coordinates.get(axis).isPresent()))
                .boxed()
                .toList();
        Map<List<OptionalLong>, Portion> disjoint = new LinkedHashMap<>();
        portions.forEach((coordinates, portion) -> disjoint.computeIfAbsent(common.stream().map(coordinates::get).toList(), _ -> new Portion()).addAll(portion));
        return List.copyOf(disjoint.values());
    }
}
