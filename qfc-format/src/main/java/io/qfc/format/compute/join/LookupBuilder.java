package io.qfc.format.compute.join;

import com.google.common.collect.ImmutableList;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.RowMask;
import io.qfc.format.expression.ValueRange;
import io.qfc.format.expression.ValueSet;
import io.qfc.format.schema.DataType;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

import static com.google.common.base.Preconditions.checkArgument;

/// Collects the rows of a [Lookup]. For use by one thread.
public final class LookupBuilder
{
    private final List<DataType> keyTypes;
    private final List<List<FlatArray>> keys;
    private final List<LookupColumnBuilder> columns;
    private long keyBytes;
    private int rowCount;

    /// @param keyTypes at least one, each of which has a [ValueOrder]
    public LookupBuilder(List<DataType> keyTypes, List<DataType> columnTypes)
    {
        checkArgument(!keyTypes.isEmpty(), "a lookup needs a key");
        this.keyTypes = ImmutableList.copyOf(keyTypes);
        this.keys = keyTypes.stream().<List<FlatArray>>map(type -> new ArrayList<>(List.of(ColumnArrays.nulls(type, 0)))).toList();
        this.columns = columnTypes.stream().map(LookupColumnBuilder::new).toList();
    }

    /// @param batch the keys, and then the columns
    public void add(RecordBatch batch)
    {
        // Taking rows copies them, so that nothing of a scan's buffers is kept.
        RecordBatch rows = batch.take(rowsThatCanMatch(batch).toRows());
        for (int key = 0; key < keys.size(); key++) {
            FlatArray values = rows.column(key).flatten();
            keys.get(key).add(values);
            keyBytes += values.retainedBytes();
        }
        for (int column = 0; column < columns.size(); column++) {
            columns.get(column).add(rows.column(keys.size() + column));
        }
        rowCount = Math.addExact(rowCount, rows.rowCount());
    }

    private RowMask rowsThatCanMatch(RecordBatch batch)
    {
        RowMask rows = RowMask.all(batch.rowCount());
        for (int key = 0; key < keys.size(); key++) {
            ValueSet neitherNullNorNaN = ValueSet.of(keyTypes.get(key), ValueRange.ALL);
            neitherNullNorNaN.refine(batch.column(key), rows);
        }
        return rows;
    }

    /// The size of the keys and the columns so far. The index comes on top of it.
    public long bytes()
    {
        return keyBytes + columns.stream().mapToLong(LookupColumnBuilder::bytes).sum();
    }

    /// A lookup of one row for each key.
    public Lookup buildDistinct()
    {
        return toLookup(List.of(new Layer(keyTypes, allKeys(), allRows(), rowCount)));
    }

    /// A lookup of every row. Empty if some key has more than `maxLayers` rows.
    public Optional<Lookup> build(int maxLayers)
    {
        List<Layer> layers = new ArrayList<>();
        List<FlatArray> remainingKeys = allKeys();
        int[] remainingRows = allRows();
        while (layers.size() < maxLayers) {
            Layer layer = new Layer(keyTypes, remainingKeys, remainingRows, rowCount);
            layers.add(layer);
            if (layer.index().size() == remainingRows.length) {
                return Optional.of(toLookup(layers));
            }

            int[] rows = remainingRows;
            int[] indexed = layer.index().find(remainingKeys);
            int[] repeats = IntStream.range(0, rows.length).filter(position -> indexed[position] != rows[position]).toArray();
            remainingKeys = remainingKeys.stream().map(key -> key.take(repeats)).toList();
            remainingRows = Arrays.stream(repeats).map(position -> rows[position]).toArray();
        }
        return Optional.empty();
    }

    private List<FlatArray> allKeys()
    {
        return keys.stream().map(parts -> ColumnArrays.concat(parts).flatten()).toList();
    }

    private int[] allRows()
    {
        return IntStream.range(0, rowCount).toArray();
    }

    private Lookup toLookup(List<Layer> layers)
    {
        return new Lookup(layers, columns.stream().map(LookupColumnBuilder::build).toList(), rowCount);
    }
}
