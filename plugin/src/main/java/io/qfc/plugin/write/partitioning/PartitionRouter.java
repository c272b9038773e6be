package io.qfc.plugin.write.partitioning;

import com.google.common.collect.Lists;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.ValueHash;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldPath;
import io.qfc.metastore.definition.PartitionField;
import io.qfc.metastore.definition.PartitionValues;
import io.qfc.plugin.type.BlockArrays;
import io.qfc.plugin.type.TypeMapping;
import io.trino.spi.Page;
import io.trino.spi.block.Block;
import io.trino.spi.connector.BucketFunction;
import io.trino.spi.type.Type;
import org.jspecify.annotations.Nullable;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/// Sends all rows of a partition to one bucket. With a handle of buckets that is the table's own bucket, and null goes to the first.
final class PartitionRouter
        implements BucketFunction
{
    private final QfcPartitioningHandle handle;
    private final List<DataType> types;
    private final int bucketCount;
    /// The engine asks row by row, from several threads; each works out a whole page at its first row.
    private final ThreadLocal<@Nullable Routes> lastPage = new ThreadLocal<>();

    /// Knows a page by its blocks, since MERGE wraps them in a new page for every row. It does not keep them alive.
    private static final class Routes
    {
        private final List<WeakReference<Block>> blocks;
        private final int[] buckets;

        Routes(List<Block> blocks, int[] buckets)
        {
            this.blocks = blocks.stream().map(WeakReference::new).toList();
            this.buckets = buckets;
        }

        boolean areOf(Page page)
        {
            for (int channel = 0; channel < blocks.size(); channel++) {
                if (!blocks.get(channel).refersTo(page.getBlock(channel))) {
                    return false;
                }
            }
            return true;
        }
    }

    PartitionRouter(QfcPartitioningHandle handle, List<Type> channelTypes, int bucketCount)
    {
        this.handle = handle;
        this.types = channelTypes.stream().map(TypeMapping::toStorageType).toList();
        this.bucketCount = bucketCount;
    }

    @Override
    public int getBucket(Page page, int position)
    {
        Routes routes = lastPage.get();
        if (routes == null || !routes.areOf(page)) {
            List<Block> blocks = IntStream.range(0, types.size()).mapToObj(page::getBlock).toList();
            routes = new Routes(blocks, route(new RecordBatch(page.getPositionCount(), Lists.transform(blocks, BlockArrays::toArray))));
            lastPage.set(routes);
        }
        return routes.buckets[position];
    }

    private int[] route(RecordBatch batch)
    {
        boolean tableBuckets = handle.bucketCount().isPresent();
        long[] keys = new long[batch.rowCount()];
        for (QfcPartitioningHandle.Part part : handle.parts()) {
            FieldPath path = new FieldPath(part.path());
            DataType type = path.typeWithin(types.get(path.column()));
            PartitionField field = new PartitionField(path.column(), part.transform(), part.argument());
            ColumnArray values = PartitionValues.of(field, type, batch.field(path));
            if (tableBuckets) {
                IntegerArray buckets = (IntegerArray) values.flatten();
                Arrays.setAll(keys, row -> buckets.isNull(row) ? 0 : buckets.get(row));
            }
            else {
                long[] hashes = ValueHash.of(field.resultType(type), values);
                Arrays.setAll(keys, row -> 31 * keys[row] + hashes[row]);
            }
        }
        return Arrays.stream(keys).mapToInt(key -> Math.floorMod(key, bucketCount)).toArray();
    }
}
