package io.qfc.metastore.table;

import io.qfc.format.expression.Expression;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.ValuePredicate;
import io.qfc.format.expression.Verdict;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldPath;
import io.qfc.metastore.definition.PartitionField;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.Manifest;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

/// Judges manifests and files against a predicate, by their statistics and their buckets. It is thread-safe.
public final class Pruner
{
    private final TableDefinition definition;
    private final RowPredicate predicate;
    /// For each bucketed field that the predicate confines to a few values, their buckets.
    private final List<Buckets> candidates = new ArrayList<>();

    /// @param predicate over positions in `definition`
    public Pruner(TableDefinition definition, RowPredicate predicate)
    {
        this.definition = definition;
        this.predicate = predicate;
        for (PartitionField field : definition.partitioning()) {
            if (field.transform() == PartitionField.Transform.BUCKET) {
                predicate.conjuncts().forEach(conjunct -> findBuckets(field, conjunct).ifPresent(candidates::add));
            }
        }
    }

    private Optional<Buckets> findBuckets(PartitionField field, RowPredicate conjunct)
    {
        if (conjunct instanceof RowPredicate.Test(Expression.Reference(FieldPath path, DataType _), ValuePredicate test) && definition.fileSchema().idAt(path) == field.sourceId()) {
            return test.candidateHashes().map(hashes -> new Buckets(field, hashes.stream().map(hash -> PartitionField.bucket(hash, field.argument())).collect(toImmutableSet())));
        }
        return Optional.empty();
    }

    public Verdict judge(Manifest manifest)
    {
        if (candidates.stream().anyMatch(buckets -> buckets.numbers().stream().noneMatch(bucket -> manifest.mayHoldBucket(buckets.field(), bucket)))) {
            return Verdict.NONE;
        }
        return predicate.judge(path -> manifest.statistics(definition.fileSchema().idAt(path)), manifest.totals().rowCount());
    }

    /// The verdict on the file's live rows.
    public Verdict judge(DataFile file)
    {
        for (Buckets buckets : candidates) {
            OptionalInt bucket = file.partition().bucket(buckets.field());
            if (bucket.isPresent() && !buckets.numbers().contains(bucket.orElseThrow())) {
                return Verdict.NONE;
            }
        }
        return predicate.judge(path -> file.statistics(definition, definition.fileSchema().idAt(path)), file.liveRowCount());
    }

    private record Buckets(PartitionField field, Set<Integer> numbers) {}
}
