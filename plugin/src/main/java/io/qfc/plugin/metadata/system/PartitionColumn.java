package io.qfc.plugin.metadata.system;

import io.qfc.format.array.Scalar;
import io.qfc.metastore.definition.PartitionField;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.plugin.type.Scalars;
import io.qfc.plugin.type.TypeMapping;
import io.trino.spi.block.SqlRow;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// The column `partition`: a row of the table's partition values, named as Iceberg names them.
final class PartitionColumn
{
    private final TableDefinition table;
    private final RowType type;

    PartitionColumn(TableDefinition table, TypeMapping types)
    {
        this.table = table;
        this.type = Values.rowType(table.partitioning().stream()
                .map(field -> RowType.field(name(field), types.toTrinoType(field.resultType(table.fileSchema().field(field.sourceId()).type()))))
                .toList());
    }

    private String name(PartitionField field)
    {
        return table.fieldName(field.sourceId()) + switch (field.transform()) {
            case IDENTITY -> "";
            case TRUNCATE -> "_trunc";
            case VOID -> "_null";
            default -> "_" + field.transform();
        };
    }

    ColumnMetadata metadata()
    {
        return new ColumnMetadata("partition", type);
    }

    /// Empty for a file that was written under another partitioning, or none.
    List<Optional<Scalar>> key(DataFile file)
    {
        return file.partitionValues(table).orElse(List.of());
    }

    @Nullable
    SqlRow value(List<Optional<Scalar>> key)
    {
        List<@Nullable Object> values = new ArrayList<>();
        for (Optional<Scalar> value : key) {
            Type fieldType = type.getFields().get(values.size()).getType();
            values.add(value.map(scalar -> Scalars.toNative(fieldType, scalar)).orElse(null));
        }
        return Values.toRow(type, values);
    }
}
