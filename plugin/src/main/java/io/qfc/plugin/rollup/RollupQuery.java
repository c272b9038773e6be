package io.qfc.plugin.rollup;

import io.qfc.format.array.Scalar;
import io.qfc.format.compute.aggregate.Aggregate;
import io.qfc.format.compute.aggregate.MeasureStates;
import io.qfc.format.expression.Expression;
import io.qfc.format.expression.IntervalAnalysis;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.Verdict;
import io.qfc.format.schema.FieldPath;
import io.qfc.metastore.definition.PartitionField;
import io.qfc.plugin.expression.CompiledAggregation;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

/// How an aggregation can be computed from a rollup. Its filter and its keys must be functions of the rollup's keys. Each
/// aggregate must either have its state in a measure, or be of such functions too.
///
/// A key such as `day(ts)` stands for a range of `ts`, a bucket. Whether the query can tell the values of a bucket apart
/// is decided for each bucket alone. The rows of those that it can, the edges, have to be scanned.
public final class RollupQuery
{
    private final BoundRollup rollup;
    private final CompiledAggregation aggregation;
    private final RowPredicate filter;
    /// For each aggregate, the position of the measure that serves it.
    private final List<OptionalInt> measures;
    /// What has to have one value in each of the rollup's groups, besides the filter.
    private final List<Expression> groupValues;

    private RollupQuery(BoundRollup rollup, CompiledAggregation aggregation, RowPredicate filter)
    {
        this.rollup = rollup;
        this.aggregation = aggregation;
        this.filter = filter;
        List<Aggregate> aggregates = aggregation.aggregation().aggregates();
        this.measures = aggregates.stream().map(this::findMeasure).toList();
        List<Expression> values = new ArrayList<>(aggregation.keys());
        for (int position = 0; position < aggregates.size(); position++) {
            if (measures.get(position).isEmpty()) {
                values.addAll(arguments(aggregates.get(position)));
            }
        }
        this.groupValues = List.copyOf(values);
    }

    /// Empty if the query needs a field that the rollup has not kept.
    public static Optional<RollupQuery> of(BoundRollup rollup, CompiledAggregation aggregation, RowPredicate filter)
    {
        RollupQuery query = new RollupQuery(rollup, aggregation, filter);
        return query.neededFields().stream().allMatch(field -> query.keyOf(field).isPresent()) ? Optional.of(query) : Optional.empty();
    }

    private OptionalInt findMeasure(Aggregate aggregate)
    {
        List<BoundMeasure> stored = rollup.measures();
        return IntStream.range(0, stored.size())
                .filter(position -> stored.get(position).arguments().equals(arguments(aggregate)) && MeasureStates.serves(stored.get(position).function(), aggregate.function()))
                .findFirst();
    }

    List<Expression> arguments(Aggregate aggregate)
    {
        return aggregate.arguments().stream().map(aggregation.inputs()::get).toList();
    }

    Set<FieldPath> neededFields()
    {
        return Stream.concat(groupValues.stream().flatMap(value -> value.fields().stream()), filter.fields().stream()).collect(toImmutableSet());
    }

    /// The key that keeps a field's values, or their ranges.
    Optional<PartitionField> keyOf(FieldPath field)
    {
        return rollup.definition().keys().stream()
                .filter(key -> rollup.source(key).path().equals(field) && (key.transform() == PartitionField.Transform.IDENTITY || rollup.formsRanges(key)))
                .findFirst();
    }

    /// The keys whose buckets may be edges.
    List<PartitionField> bucketedKeys()
    {
        return neededFields().stream().map(field -> keyOf(field).orElseThrow()).filter(rollup::formsRanges).toList();
    }

    /// Whether the query treats all the values of a key's source from `least` to `greatest` alike. They are of one zone.
    boolean covers(PartitionField key, Scalar least, Scalar greatest)
    {
        IntervalAnalysis bucket = new IntervalAnalysis(rollup.source(key).path(), least, greatest);
        return bucket.judge(filter) == Verdict.NONE || (bucket.isConstant(filter) && groupValues.stream().allMatch(bucket::isConstant));
    }

    public BoundRollup rollup()
    {
        return rollup;
    }

    CompiledAggregation aggregation()
    {
        return aggregation;
    }

    RowPredicate filter()
    {
        return filter;
    }

    OptionalInt measureOf(int aggregate)
    {
        return measures.get(aggregate);
    }
}
