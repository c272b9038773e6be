package io.qfc.format.compute.join;

import com.google.common.collect.ImmutableList;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.IntArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.expression.Expression;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.ScalarFunction;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.List;

/// The small side of an equi-join, in memory. It turns the join into expressions over the large side: each of its
/// columns is a function of the keys, and an inner join is a filter on them.
///
/// A function has one result, so rows that share a key lie in different layers: the first row of each key in layer zero, the
/// second in layer one, and so on. The join is the union of its joins with each layer. It is immutable and thread-safe.
public final class Lookup
{
    private final List<Layer> layers;
    private final List<LookupColumn> columns;
    private final int noRow;

    Lookup(List<Layer> layers, List<LookupColumn> columns, int noRow)
    {
        this.layers = ImmutableList.copyOf(layers);
        this.columns = ImmutableList.copyOf(columns);
        this.noRow = noRow;
    }

    /// The most rows that one key has, but at least one.
    public int layerCount()
    {
        return layers.size();
    }

    public int keyCount()
    {
        return layers.getFirst().index().size();
    }

    /// How many rows a key has on average.
    public double rowsPerKey()
    {
        return keyCount() == 0 ? 1 : layers.stream().mapToDouble(layer -> layer.index().size()).sum() / keyCount();
    }

    /// How many distinct values of one of the key's columns lie within the bounds of `values`.
    public int countKeysWithin(int keyColumn, ColumnStatistics values)
    {
        return layers.getFirst().index().countWithin(keyColumn, values);
    }

    /// Holds where the keys have a match in a layer. It prunes by each column of the key.
    public RowPredicate hasMatch(List<Expression> keys, int layer)
    {
        return layers.get(layer).contains(keys);
    }

    /// A column of the match in a layer, or null where there is none.
    public Expression column(int column, List<Expression> keys, int layer)
    {
        return new Expression.Call(columns.get(column), List.of(layers.get(layer).row(keys)));
    }

    /// One of the keys where they have a match, and null elsewhere.
    public Expression keyIfMatched(int keyColumn, List<Expression> keys, int layer)
    {
        Expression key = keys.get(keyColumn);
        return new Expression.Call(new KeyIfMatched(key.type(), noRow), List.of(key, layers.get(layer).row(keys)));
    }

    public long retainedBytes()
    {
        return layers.stream().mapToLong(Layer::retainedBytes).sum() + columns.stream().mapToLong(column -> column.values().retainedBytes()).sum();
    }

    private record KeyIfMatched(DataType resultType, int noRow)
            implements ScalarFunction
    {
        @Override
        public ColumnArray apply(List<ColumnArray> arguments)
        {
            int[] rows = ((IntArray) arguments.getLast().flatten()).values();
            RowMask matched = RowMask.all(rows.length);
            matched.retainIf(row -> rows[row] != noRow);
            return arguments.getFirst().flatten().withValidity(matched.words());
        }

        @Override
        public ColumnStatistics statistics(List<ColumnStatistics> arguments)
        {
            ColumnStatistics key = arguments.getFirst();
            return ColumnStatistics.unknown(key.rowCount()).withBounds(key.min().asBound(), key.max().asBound());
        }
    }
}
