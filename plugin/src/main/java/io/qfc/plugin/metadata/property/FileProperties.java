package io.qfc.plugin.metadata.property;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.qfc.format.bytes.Limit;
import io.qfc.format.bytes.UnsupportedFormatException;
import io.qfc.format.container.FormatVersion;
import io.qfc.format.file.Arrangement;
import io.qfc.format.file.Compression;
import io.qfc.format.file.WriterOptions;
import io.qfc.format.qfc1.Qfc1Type;
import io.qfc.metastore.definition.Column;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.plugin.type.TypeMapping;
import io.trino.spi.TrinoException;

import java.util.List;
import java.util.Map;

import static io.trino.spi.StandardErrorCode.INVALID_TABLE_PROPERTY;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static io.trino.spi.session.PropertyMetadata.enumProperty;
import static io.trino.spi.session.PropertyMetadata.integerProperty;

/// The table properties that say how new files are written. Existing files are not affected by them.
public final class FileProperties
{
    private static final StoredProperty<Integer> FORMAT_VERSION = new StoredProperty<>(
            integerProperty("format_version", "Version of the file format: 1, or 2 by default", null, number -> checkRange("format_version", number, 2), false),
            Integer::valueOf,
            FileProperties::checkTypes);
    private static final StoredProperty<Arrangement> LAYOUT = new StoredProperty<>(
            enumProperty("layout", "How a file arranges its columns; STRUCT_OF_CHUNKS by default", Arrangement.class, null, false),
            Arrangement::valueOf,
            FileProperties::checkLayout);
    private static final StoredProperty<Integer> ROW_GROUP_ROWS = new StoredProperty<>(
            integerProperty("row_group_rows", "Rows in each group of the ROW_GROUPS layout", null, rows -> checkRange("row_group_rows", rows, Limit.CHUNK_ROWS.maximum()), false),
            Integer::valueOf,
            _ -> {});
    private static final StoredProperty<Compression> COMPRESSION = new StoredProperty<>(
            enumProperty("compression", "How size is weighed against the cost of reading; FAST by default", Compression.class, null, false),
            Compression::valueOf,
            _ -> {});

    public static final List<TableProperty> ALL = ImmutableList.of(FORMAT_VERSION, LAYOUT, ROW_GROUP_ROWS, COMPRESSION);

    private FileProperties() {}

    public static FormatVersion formatVersion(TableDefinition table)
    {
        int number = FORMAT_VERSION.value(table).orElse(FormatVersion.V2.number());
        return FormatVersion.of(number).orElseThrow(() -> UnsupportedFormatException.unknown("format version", number));
    }

    /// Version 1 has only row groups, and to size row groups is to ask for them.
    public static Arrangement layout(TableDefinition table)
    {
        boolean rowGroups = formatVersion(table) == FormatVersion.V1 || ROW_GROUP_ROWS.value(table).isPresent();
        return LAYOUT.value(table).orElse(rowGroups ? Arrangement.ROW_GROUPS : Arrangement.STRUCT_OF_CHUNKS);
    }

    static int rowGroupRows(TableDefinition table)
    {
        return ROW_GROUP_ROWS.value(table).orElse(WriterOptions.DEFAULT_ROW_GROUP_ROWS);
    }

    public static Compression compression(TableDefinition table)
    {
        return COMPRESSION.value(table).orElse(Compression.FAST);
    }

    /// By property, with defaults filled in.
    public static Map<String, Object> inEffect(TableDefinition table)
    {
        return ImmutableMap.of(
                FORMAT_VERSION.metadata().getName(), formatVersion(table).number(),
                LAYOUT.metadata().getName(), layout(table),
                COMPRESSION.metadata().getName(), compression(table));
    }

    public static WriterOptions.Builder writerOptions(TableDefinition table)
    {
        return WriterOptions.builder()
                .version(formatVersion(table))
                .arrangement(layout(table))
                .rowGroupRows(rowGroupRows(table))
                .compression(compression(table));
    }

    private static void checkRange(String name, int value, int maximum)
    {
        if (value < 1 || value > maximum) {
            throw new TrinoException(INVALID_TABLE_PROPERTY, "%s must be from 1 to %s, but is %s".formatted(name, maximum, value));
        }
    }

    private static void checkTypes(TableDefinition table)
    {
        for (Column column : table.columns()) {
            if (formatVersion(table) == FormatVersion.V1 && Qfc1Type.of(column.storageType()).isEmpty()) {
                throw new TrinoException(NOT_SUPPORTED, "format_version 1 cannot hold column '%s' of type %s: it has only boolean, bigint, double and varchar".formatted(column.name(), TypeMapping.sqlName(column.field().type())));
            }
        }
    }

    private static void checkLayout(TableDefinition table)
    {
        if (formatVersion(table) == FormatVersion.V1 && layout(table) != Arrangement.ROW_GROUPS) {
            throw new TrinoException(INVALID_TABLE_PROPERTY, "format_version 1 has only the ROW_GROUPS layout");
        }
    }
}
