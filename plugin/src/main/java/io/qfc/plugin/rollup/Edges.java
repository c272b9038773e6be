package io.qfc.plugin.rollup;

import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.expression.Expression;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.ValueRange;
import io.qfc.format.expression.ValueSet;
import io.qfc.metastore.definition.PartitionField;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

/// The buckets of one key whose rows a query has to scan, as ranges of the key's source.
///
/// @param ranges ascending and disjoint
record Edges(Expression.Reference source, List<ValueRange> ranges)
{
    /// The values that a bucket has in one zone.
    record Bucket(Scalar key, Scalar least, Scalar greatest) {}

    /// A bucket is an edge in all its zones or in none, since a range of instants does not tell zones apart.
    static Edges find(RollupQuery query, PartitionField key, List<Bucket> buckets)
    {
        Expression.Reference source = query.rollup().source(key);
        Comparator<Scalar> ascending = ValueOrder.of(source.type()).orElseThrow()::compare;
        Map<Scalar, List<Bucket>> zonesByKey = buckets.stream()
                .sorted(Comparator.comparing(Bucket::least, ascending))
                .collect(groupingBy(Bucket::key, LinkedHashMap::new, toList()));

        List<ValueRange> ranges = new ArrayList<>();
        boolean followsEdge = false;
        for (List<Bucket> zones : zonesByKey.values()) {
            boolean isEdge = !zones.stream().allMatch(bucket -> query.covers(key, bucket.least(), bucket.greatest()));
            if (isEdge) {
                Scalar least = followsEdge ? requireNonNull(ranges.removeLast().low()) : zones.getFirst().least();
                ranges.add(ValueRange.between(least, zones.stream().map(Bucket::greatest).max(ascending).orElseThrow()));
            }
            followsEdge = isEdge;
        }
        return new Edges(source, ranges);
    }

    RowPredicate inside()
    {
        return new RowPredicate.Test(source, new ValueSet(source.type(), ranges, false, false));
    }

    /// Holds for exactly the rows that are not [#inside], nulls included.
    RowPredicate outside()
    {
        List<ValueRange> gaps = new ArrayList<>();
        Scalar previous = null;
        for (ValueRange range : ranges) {
            gaps.add(new ValueRange(previous, false, range.low(), false));
            previous = range.high();
        }
        gaps.add(new ValueRange(previous, false, null, false));
        return new RowPredicate.Test(source, new ValueSet(source.type(), gaps, true, false));
    }
}
