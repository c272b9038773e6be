package io.qfc.plugin.transaction;

import io.trino.spi.connector.SchemaTableName;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/// A name such as `events$files`, which stands for something that belongs to the relation `events`.
public record DerivedName(SchemaTableName owner, Kind kind)
{
    public enum Kind
    {
        SNAPSHOTS,
        HISTORY,
        FILES,
        PARTITIONS,
        ROLLUPS,
        PROPERTIES,
        COLUMNS,
        MATERIALIZED_VIEW_STORAGE;

        private String suffix()
        {
            return "$" + name().toLowerCase(Locale.ROOT);
        }
    }

    public static Optional<DerivedName> parse(SchemaTableName name)
    {
        String table = name.getTableName();
        int dollar = table.lastIndexOf('$');
        if (dollar <= 0) {
            return Optional.empty();
        }
        return Arrays.stream(Kind.values())
                .filter(kind -> kind.suffix().equals(table.substring(dollar)))
                .findFirst()
                .map(kind -> new DerivedName(new SchemaTableName(name.getSchemaName(), table.substring(0, dollar)), kind));
    }

    public static SchemaTableName storageOf(SchemaTableName materializedView)
    {
        return new SchemaTableName(materializedView.getSchemaName(), materializedView.getTableName() + Kind.MATERIALIZED_VIEW_STORAGE.suffix());
    }

    /// The materialized view, if `name` is that of its storage table.
    public static Optional<SchemaTableName> viewStoredIn(SchemaTableName name)
    {
        return parse(name).filter(derived -> derived.kind() == Kind.MATERIALIZED_VIEW_STORAGE).map(DerivedName::owner);
    }
}
