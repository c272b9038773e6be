package io.qfc.plugin.arrange;

import com.google.common.collect.Lists;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.compute.sort.RowOrder;
import io.qfc.format.compute.sort.SortKey;
import io.qfc.format.schema.DataType;
import io.qfc.metastore.definition.Column;
import io.qfc.metastore.definition.FileSchema;
import io.qfc.metastore.definition.PartitionField;
import io.qfc.metastore.definition.PartitionValues;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.Partition;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// Tells the partitions of a table's rows. It works on keyed batches, in which one column for each
/// partition field follows the table's own.
public final class Partitioner
{
    private final TableDefinition table;
    private final List<SortKey> keys = new ArrayList<>();
    private final Optional<RowOrder> order;

    @FunctionalInterface
    public interface PartitionSink
    {
        void accept(Partition partition, RecordBatch keyed)
                throws IOException;
    }

    public Partitioner(TableDefinition table)
    {
        this.table = table;
        for (PartitionField field : table.partitioning()) {
            keys.add(SortKey.of(table.columns().size() + keys.size(), field.resultType(table.fileSchema().field(field.sourceId()).type()), true, true));
        }
        this.order = keys.isEmpty() ? Optional.empty() : Optional.of(RowOrder.of(keys));
    }

    /// The keys that bring the rows of each partition together.
    public List<SortKey> keys()
    {
        return List.copyOf(keys);
    }

    public List<DataType> keyedTypes()
    {
        return Stream.concat(table.columns().stream().map(Column::storageType), keys.stream().map(SortKey::type)).toList();
    }

    public RecordBatch addKeys(RecordBatch rows)
    {
        List<ColumnArray> columns = new ArrayList<>(rows.columns());
        for (PartitionField field : table.partitioning()) {
            FileSchema.Located source = table.fileSchema().field(field.sourceId());
            columns.add(PartitionValues.of(field, source.type(), rows.field(source.path())));
        }
        return new RecordBatch(rows.rowCount(), columns);
    }

    public RecordBatch removeKeys(RecordBatch keyed)
    {
        return new RecordBatch(keyed.rowCount(), keyed.columns().subList(0, table.columns().size()));
    }

    /// Cuts a batch that is sorted by the [#keys] where the partition changes.
    public void split(RecordBatch keyed, PartitionSink sink)
            throws IOException
    {
        int from = 0;
        while (from < keyed.rowCount()) {
            int to = order.isEmpty() ? keyed.rowCount() : order.orElseThrow().firstAfter(keyed, from, keyed, from);
            RecordBatch part = keyed.slice(from, to - from);
            sink.accept(new Partition(table.partitioning(), Lists.transform(keys, key -> Optional.ofNullable(part.field(key.path()).scalar(0)))), part);
            from = to;
        }
    }
}
