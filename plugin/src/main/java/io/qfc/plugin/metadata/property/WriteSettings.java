package io.qfc.plugin.metadata.property;

import com.google.common.collect.Maps;
import com.google.common.hash.Hashing;
import io.qfc.format.file.Arrangement;
import io.qfc.metastore.definition.SortField;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.DataFile;

import java.util.List;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

/// The table properties that decide how a data file is written, apart from its partition: the format version, layout,
/// compression, sort order and bloom filters. The metastore records a digest of them for each file, by which `optimize`
/// finds the files that are not as the table now asks. No query's answer depends on it.
public final class WriteSettings
{
    /// The digest of a file that was copied in from elsewhere, of whose settings nothing is known.
    public static final long UNKNOWN_SETTINGS_DIGEST = 0;

    /// A stored property that users neither set nor see. That it is present says that the table's settings have changed.
    /// Its value is the time of the change in epoch milliseconds, which only servers that record no digests go by.
    private static final String CHANGED_AT = "rearranged_at";

    private final long digest;
    private final boolean alwaysDefault;

    private WriteSettings(long digest, boolean alwaysDefault)
    {
        this.digest = digest;
        this.alwaysDefault = alwaysDefault;
    }

    public static WriteSettings of(TableDefinition table)
    {
        boolean alwaysDefault = sortOrder(table).isEmpty() && table.bloomFields().isEmpty() && UpkeepProperties.NAMES.containsAll(table.properties().keySet());
        return new WriteSettings(Hashing.sha256().hashString(describe(table), UTF_8).asLong(), alwaysDefault);
    }

    /// The order of the rows within each file: the table's sort order, or else its time index.
    public static List<SortField> sortOrder(TableDefinition table)
    {
        if (!table.sortOrder().isEmpty()) {
            return table.sortOrder();
        }
        return table.timeIndex().stream().mapToObj(fieldId -> new SortField(fieldId, true, true)).toList();
    }

    /// Returns `after`, marked as changed if it writes files differently from `before`.
    public static TableDefinition markIfChanged(TableDefinition before, TableDefinition after, long nowMillis)
    {
        if (declared(before).equals(declared(after))) {
            return after;
        }
        return after.toBuilder().setProperty(CHANGED_AT, Long.toString(nowMillis)).build();
    }

    public long digest()
    {
        return digest;
    }

    /// Whether the file is known to have been written with these settings.
    public boolean matches(DataFile file)
    {
        if (file.settingsDigest().isPresent()) {
            return file.settingsDigest().orElseThrow() == digest;
        }
        // An older server wrote the file or its manifest. In a table that has never had a setting it can only have used
        // the defaults. In any other table the file has to be rewritten once, and the new file gets a digest.
        return alwaysDefault;
    }

    /// The digest of this text is stored, so any change to the text makes `optimize` rewrite every file.
    private static String describe(TableDefinition table)
    {
        Arrangement layout = FileProperties.layout(table);
        String sortOrder = sortOrder(table).stream()
                .map(field -> field.fieldId() + (field.ascending() ? " ASC" : " DESC") + (field.nullsFirst() ? " FIRST" : " LAST"))
                .collect(joining(","));
        return String.join(
                ";",
                Integer.toString(FileProperties.formatVersion(table).number()),
                layout.name(),
                Integer.toString(layout == Arrangement.ROW_GROUPS ? FileProperties.rowGroupRows(table) : 0),
                FileProperties.compression(table).name(),
                sortOrder,
                table.bloomFields().stream().sorted().map(String::valueOf).collect(joining(",")));
    }

    private static List<Object> declared(TableDefinition table)
    {
        return List.of(table.sortOrder(), table.timeIndex(), table.bloomFields(), Maps.filterKeys(table.properties(), key -> !key.equals(CHANGED_AT) && !UpkeepProperties.NAMES.contains(key)));
    }
}
