package io.qfc.plugin.write.partitioning;

import com.google.common.collect.ImmutableList;
import io.qfc.format.schema.FieldPath;
import io.qfc.metastore.definition.PartitionField;
import io.qfc.metastore.definition.TableDefinition;
import io.trino.spi.connector.ConnectorTableLayout;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// Asks the engine to bring each partition's rows to one writer, so that it gets one file. The engine adds writers to a partition that is large.
public final class WriteLayouts
{
    private WriteLayouts() {}

    public static Optional<ConnectorTableLayout> of(TableDefinition table)
    {
        List<String> channels = new ArrayList<>();
        List<QfcPartitioningHandle.Part> parts = new ArrayList<>();
        for (PartitionField field : table.partitioning()) {
            if (field.transform() != PartitionField.Transform.VOID) {
                FieldPath source = table.fileSchema().field(field.sourceId()).path();
                String column = table.columns().get(source.column()).name();
                if (!channels.contains(column)) {
                    channels.add(column);
                }
                List<Integer> path = ImmutableList.<Integer>builder().add(channels.indexOf(column)).addAll(source.members()).build();
                parts.add(new QfcPartitioningHandle.Part(path, field.transform(), field.argument()));
            }
        }
        return parts.isEmpty() ? Optional.empty() : Optional.of(new ConnectorTableLayout(new QfcPartitioningHandle(parts), channels, true));
    }
}
