package io.qfc.format.compute.join;

import com.google.common.collect.ImmutableList;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntArray;
import io.qfc.format.array.NarrowOrder;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.expression.Expression;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.ScalarFunction;
import io.qfc.format.expression.ValuePredicate;
import io.qfc.format.expression.ValueRange;
import io.qfc.format.expression.ValueSet;
import io.qfc.format.expression.Verdict;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/// Rows of a [Lookup] among which no key comes twice, and the predicates and functions that find them. It is immutable and thread-safe.
final class Layer
{
    /// So few values are also tested as a list, for which bloom filters, buckets and encodings have shortcuts.
    private static final int MAX_LISTED_VALUES = 1024;
    /// A listed value is a range and two scalars.
    private static final int LISTED_VALUE_BYTES = 128;

    private final KeyIndex index;
    private final int noRow;
    /// For each column of the key.
    private final List<Optional<ValueSet>> listedValues;

    /// See [KeyIndex#of].
    Layer(List<DataType> types, List<FlatArray> keys, int[] rows, int noRow)
    {
        this.index = KeyIndex.of(types, keys, rows, noRow);
        this.noRow = noRow;

        ImmutableList.Builder<Optional<ValueSet>> listed = ImmutableList.builder();
        for (int column = 0; column < types.size(); column++) {
            boolean isFew = index.countWithin(column, ColumnStatistics.unknown(1)) <= MAX_LISTED_VALUES;
            listed.add(isFew ? Optional.of(SortedValues.of(types.get(column), keys.get(column)).toValueSet()) : Optional.empty());
        }
        this.listedValues = listed.build();
    }

    KeyIndex index()
    {
        return index;
    }

    /// The number of the row that has the key, or the number that stands for none.
    Expression row(List<Expression> keys)
    {
        return new Expression.Call(new FindRow(index, noRow), keys);
    }

    RowPredicate contains(List<Expression> keys)
    {
        if (index.size() == 0) {
            return RowPredicate.FALSE;
        }
        if (keys.size() == 1) {
            Expression key = keys.getFirst();
            return new RowPredicate.Test(key, listedValues.getFirst().map(ValuePredicate.class::cast).orElseGet(() -> new IsKey(index, key.type())));
        }

        List<RowPredicate> conjuncts = new ArrayList<>();
        for (int column = 0; column < keys.size(); column++) {
            Expression key = keys.get(column);
            listedValues.get(column).ifPresent(values -> conjuncts.add(new RowPredicate.Test(key, values)));
        }
        conjuncts.add(new RowPredicate.Test(row(keys), ValueSet.of(DataType.Primitive.INT32, ValueRange.below(Scalar.of(noRow), false))));
        return RowPredicate.and(conjuncts);
    }

    long retainedBytes()
    {
        return index.retainedBytes() + listedValues.stream().flatMap(Optional::stream).mapToLong(values -> (long) LISTED_VALUE_BYTES * values.ranges().size()).sum();
    }

    private record FindRow(KeyIndex index, int noRow)
            implements ScalarFunction
    {
        @Override
        public DataType resultType()
        {
            return DataType.Primitive.INT32;
        }

        @Override
        public ColumnArray apply(List<ColumnArray> arguments)
        {
            return new IntArray(index.find(arguments.stream().map(ColumnArray::flatten).toList()), null);
        }

        @Override
        public ColumnStatistics statistics(List<ColumnStatistics> arguments)
        {
            long rowCount = arguments.getFirst().rowCount();
            boolean mayMatch = IntStream.range(0, arguments.size())
                    .allMatch(column -> arguments.get(column).mayHaveOrderedValues() && index.countWithin(column, arguments.get(column)) > 0);
            return mayMatch ? ColumnStatistics.unknown(rowCount) : ColumnStatistics.constant(resultType(), Scalar.of(noRow), rowCount);
        }
    }

    private record IsKey(KeyIndex index, DataType type)
            implements ValuePredicate
    {
        @Override
        public void refineFlat(FlatArray values, RowMask mask)
        {
            index.retainFound(values, mask);
        }

        @Override
        public Verdict judge(ColumnStatistics statistics)
        {
            int keyCount = statistics.mayHaveOrderedValues() ? index.countWithin(0, statistics) : 0;
            if (keyCount == 0) {
                return Verdict.NONE;
            }
            boolean everyIntegerIsKey = ValueOrder.of(type).orElseThrow() == NarrowOrder.SIGNED
                    && statistics.min().boundValue().orElse(null) instanceof Scalar.Narrow(long min)
                    && statistics.max().boundValue().orElse(null) instanceof Scalar.Narrow(long max)
                    && max - min == keyCount - 1;
            return everyIntegerIsKey && !statistics.mayHaveNulls() ? Verdict.ALL : Verdict.SOME;
        }
    }
}
