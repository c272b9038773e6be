package io.qfc.format.expression;

import io.qfc.format.array.RandomArrays;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.schema.DataType;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.Stream;

/// Seeded predicates over columns of ordered types.
public final class RandomPredicates
{
    private RandomPredicates() {}

    public static ValueSet valueSet(Random random, DataType type)
    {
        ValueOrder order = ValueOrder.of(type).orElseThrow();
        TreeSet<Scalar> distinct = new TreeSet<>(order::compare);
        Stream.generate(() -> RandomArrays.scalar(random, type)).limit(random.nextInt(random.nextBoolean() ? 3 : 20)).filter(value -> !order.isNaN(value)).forEach(distinct::add);
        Deque<Scalar> ends = new ArrayDeque<>(distinct);
        List<ValueRange> ranges = new ArrayList<>();
        if (random.nextInt(3) == 0) {
            ranges.add(ends.isEmpty() ? ValueRange.ALL : ValueRange.below(ends.remove(), random.nextBoolean()));
        }
        while (!ends.isEmpty()) {
            ranges.add(random.nextBoolean() ? ValueRange.equalTo(ends.remove()) : new ValueRange(ends.remove(), random.nextBoolean(), ends.poll(), random.nextBoolean()));
        }
        return new ValueSet(type, ranges, random.nextInt(4) == 0, random.nextInt(4) == 0);
    }

    public static RowPredicate rowPredicate(Random random, List<Expression.Reference> fields, int depth)
    {
        if (depth > 0) {
            List<RowPredicate> terms = Stream.generate(() -> rowPredicate(random, fields, random.nextInt(depth))).limit(2 + random.nextInt(2)).toList();
            return random.nextBoolean() ? new RowPredicate.And(terms) : new RowPredicate.Or(terms);
        }
        Expression.Reference field = fields.get(random.nextInt(fields.size()));
        if (ValueOrder.of(field.type()).isEmpty() || random.nextInt(8) == 0) {
            return new RowPredicate.Test(field, random.nextBoolean() ? NullTest.IS_NULL : NullTest.IS_NOT_NULL);
        }
        if (random.nextInt(4) == 0) {
            List<Expression.Reference> peers = fields.stream().filter(peer -> peer.type().equals(field.type())).toList();
            return new RowPredicate.Compare(SqlComparison.values()[random.nextInt(4)], field, peers.get(random.nextInt(peers.size())), random.nextBoolean());
        }
        return new RowPredicate.Test(field, valueSet(random, field.type()));
    }
}
