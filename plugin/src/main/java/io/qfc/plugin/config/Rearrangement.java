package io.qfc.plugin.config;

import com.google.common.collect.Maps;
import com.google.common.primitives.Longs;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.store.GeneratedName;

import java.util.List;

/// Remembers when a table last changed the way its files are written, so that `optimize` can tell
/// the files written before from those that need no work. It is a hint: no answer depends on it.
public final class Rearrangement
{
    /// A stored property that users neither set nor see. Its value is in epoch milliseconds.
    private static final String KEY = "rearranged_at";

    private Rearrangement() {}

    /// `after`, marked with the time if it writes files differently from `before`.
    public static TableDefinition mark(TableDefinition before, TableDefinition after, long nowMillis)
    {
        return settings(before).equals(settings(after)) ? after : after.toBuilder().setProperty(KEY, Long.toString(nowMillis)).build();
    }

    public static boolean predates(DataFile file, TableDefinition table)
    {
        Long changedMillis = Longs.tryParse(table.properties().getOrDefault(KEY, ""));
        return changedMillis != null && GeneratedName.createdMillis(file.name()).orElseThrow() <= changedMillis;
    }

    private static List<Object> settings(TableDefinition table)
    {
        return List.of(table.sortOrder(), table.timeIndex(), table.bloomFields(), Maps.filterKeys(table.properties(), key -> !key.equals(KEY)));
    }
}
