package io.qfc.plugin.write;

import com.google.common.collect.Lists;
import com.google.inject.Inject;
import io.qfc.format.compute.sort.ExternalSort;
import io.qfc.format.compute.sort.OpaqueOrders;
import io.qfc.format.compute.sort.RowOrder;
import io.qfc.format.compute.sort.SortKey;
import io.qfc.format.container.FormatVersion;
import io.qfc.format.file.WriterOptions;
import io.qfc.metastore.definition.FileSchema;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.Partition;
import io.qfc.metastore.manifest.TableId;
import io.qfc.plugin.metadata.property.FileProperties;
import io.qfc.plugin.metadata.property.WriteSettings;
import io.qfc.plugin.rollup.BoundRollup;
import io.qfc.plugin.rollup.RollupWriter;
import io.qfc.plugin.storage.LocationSlips;
import io.qfc.plugin.storage.TableDirectories;
import io.qfc.plugin.type.EngineOrders;
import io.qfc.plugin.write.partitioning.Partitioner;
import io.trino.spi.connector.ConnectorSession;

import java.util.List;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static io.qfc.plugin.config.QfcSessionProperties.targetMaxFileSize;
import static java.util.Objects.requireNonNull;

/// Puts together the writer that a table's definition calls for.
public final class BatchWriterFactory
{
    /// The groups of a file's rollups may take one part in this many of a writer's memory.
    private static final int ROLLUP_MEMORY_DIVISOR = 4;

    private final TableDirectories directories;
    private final WriterBufferConfig config;
    private final EngineOrders orders;

    @Inject
    public BatchWriterFactory(TableDirectories directories, WriterBufferConfig config, EngineOrders orders)
    {
        this.directories = requireNonNull(directories, "directories is null");
        this.config = requireNonNull(config, "config is null");
        this.orders = requireNonNull(orders, "orders is null");
        LocationSlips.warn("qfc.sort-spill-directory", config.getSortSpillDirectory().toString());
    }

    public BatchWriter create(ConnectorSession session, TableId tableId, TableDefinition definition)
    {
        return create(tableId, definition, targetMaxFileSize(session).toBytes());
    }

    public BatchWriter create(TableId tableId, TableDefinition definition, long maxFileBytes)
    {
        return create(tableId, definition, maxFileBytes, config.getWriterMemory().toBytes());
    }

    /// @param memoryBytes in place of the catalog's memory for one writer
    public BatchWriter create(TableId tableId, TableDefinition definition, long maxFileBytes, long memoryBytes)
    {
        WriterOptions options = FileProperties.writerOptions(definition)
                .bloomFilters(definition.bloomFields().stream().map(id -> definition.fileSchema().field(id).path()).collect(toImmutableSet()))
                .build();
        // A server that knows no rollups may have set version 1 on a table that has some.
        List<BoundRollup> declared = FileProperties.formatVersion(definition) == FormatVersion.V1 ? List.of() : BoundRollup.declaredBy(definition);
        RollupWriter.Settings rollups = new RollupWriter.Settings(declared, memoryBytes / ROLLUP_MEMORY_DIVISOR, config.getMinRowsPerRollupGroup());
        return create(new WriteTarget(directories.get(tableId), definition, options, rollups, maxFileBytes), config, memoryBytes, orders);
    }

    static BatchWriter create(WriteTarget target, WriterBufferConfig config, OpaqueOrders orders)
    {
        return create(target, config, config.getWriterMemory().toBytes(), orders);
    }

    private static BatchWriter create(WriteTarget target, WriterBufferConfig config, long memoryBytes, OpaqueOrders orders)
    {
        Partitioner partitioner = new Partitioner(target.definition());
        List<SortKey> sortKeys = sortKeys(target.definition());
        if (sortKeys.isEmpty() && partitioner.keys().isEmpty()) {
            return new RollingWriter(target, Partition.NONE);
        }
        RowOrder order = new RowOrder(Stream.concat(partitioner.keys().stream(), sortKeys.stream()).toList(), orders);
        ExternalSort sort = new ExternalSort(partitioner.keyedTypes(), order, sortKeys.isEmpty() ? memoryBytes / 2 : memoryBytes, config.getSortSpillDirectory());
        SortingWriter sorting = new SortingWriter(target, partitioner, sort, config.getMaxSortSpillSize().toBytes());
        return sortKeys.isEmpty() ? new PartitioningWriter(target, partitioner, sorting, memoryBytes, config.getMaxOpenPartitions()) : sorting;
    }

    private static List<SortKey> sortKeys(TableDefinition table)
    {
        return Lists.transform(WriteSettings.sortOrder(table), field -> {
            FileSchema.Located source = table.fileSchema().field(field.fieldId());
            return new SortKey(source.path(), source.type(), field.ascending(), field.nullsFirst());
        });
    }
}
