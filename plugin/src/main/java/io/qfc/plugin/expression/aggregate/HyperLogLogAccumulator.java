package io.qfc.plugin.expression.aggregate;

import io.airlift.stats.cardinality.HyperLogLog;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.expression.Expression;
import io.qfc.format.expression.ExpressionEvaluator;
import io.qfc.format.expression.ScalarFunction;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldPath;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/// Builds a HyperLogLog of each group's hashes. The entries of a dictionary are hashed once.
class HyperLogLogAccumulator
        extends SketchAccumulator<HyperLogLog>
{
    private final Supplier<HyperLogLog> empty;
    private final ExpressionEvaluator hasher;

    /// @param hash gives the hash of every row that is not null
    HyperLogLogAccumulator(int bucketCount, DataType type, Function<FlatArray, long[]> hash)
    {
        super(SketchKind.HYPER_LOG_LOG);
        this.empty = () -> HyperLogLog.newInstance(bucketCount);
        this.hasher = new ExpressionEvaluator(List.of(new Expression.Call(new Hashing(hash), List.of(new Expression.Reference(FieldPath.of(0), type)))));
    }

    @Override
    public final void add(int[] groups, RecordBatch arguments)
    {
        long[] hashes = ((LongArray) hasher.startBatch(arguments::field, groups.length).evaluate(0).flatten()).values();
        int row = 0;
        while (row < groups.length) {
            int group = groups[row];
            HyperLogLog sketch = sketch(group);
            for (; row < groups.length && groups[row] == group; row++) {
                sketch.addHash(hashes[row]);
            }
        }
        measure(groups);
    }

    final HyperLogLog sketch(int group)
    {
        return sketch(group, empty);
    }

    private record Hashing(Function<FlatArray, long[]> hash)
            implements ScalarFunction
    {
        @Override
        public DataType resultType()
        {
            return DataType.Primitive.INT64;
        }

        @Override
        public ColumnArray apply(List<ColumnArray> arguments)
        {
            return ColumnArrays.mapValues(arguments.getFirst(), values -> new LongArray(hash.apply(values), null));
        }
    }
}
