package io.qfc.plugin.write.partitioning;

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

    /// The rows of a batch from `from` up to `to`, all of one partition.
    public record Run(Partition partition, int from, int to)
    {
        public int length()
        {
            return to - from;
        }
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

    /// The run's rows without their keys.
    public RecordBatch rowsOf(RecordBatch keyed, Run run)
    {
        return new RecordBatch(keyed.rowCount(), keyed.columns().subList(0, table.columns().size())).slice(run.from(), run.length());
    }

    /// Cuts a batch that is sorted by the [#keys] where the partition changes.
    public List<Run> runs(RecordBatch keyed)
    {
        List<Run> runs = new ArrayList<>();
        for (int row = 0; row < keyed.rowCount(); row = runs.getLast().to()) {
            int from = row;
            Partition partition = new Partition(table.partitioning(), Lists.transform(keys, key -> Optional.ofNullable(keyed.field(key.path()).scalar(from))));
            runs.add(new Run(partition, from, order.map(byKeys -> byKeys.firstAfter(keyed, from, keyed, from)).orElse(keyed.rowCount())));
        }
        return runs;
    }
}
