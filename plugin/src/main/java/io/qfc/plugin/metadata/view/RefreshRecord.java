package io.qfc.plugin.metadata.view;

import com.google.common.collect.ImmutableList;
import com.google.common.hash.Hashing;
import io.airlift.json.JsonCodec;
import io.qfc.metastore.catalog.Relation;
import io.qfc.metastore.definition.Column;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.metastore.table.Snapshot;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.SchemaTableName;

import java.util.List;
import java.util.Optional;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

/// What a refresh read. It is kept in the summary of the commit that it made, so any other change of the
/// stored rows leaves the view without one. Its JSON has these components' names, which are permanent.
///
/// @param complete false if the rows also depend on something whose changes cannot be seen: another catalog, the time or chance
/// @param views the views that the query went through
/// @param timeZone with `locale`, those of the session that made all the rows. Both are empty in the record of an older
///         server, which may have added rows under different ones.
public record RefreshRecord(
        long startMillis,
        boolean complete,
        List<SourceTable> tables,
        List<SourceView> views,
        Optional<String> timeZone,
        Optional<String> locale)
{
    static final String SUMMARY_KEY = "refresh";
    private static final JsonCodec<RefreshRecord> CODEC = JsonCodec.jsonCodec(RefreshRecord.class);

    /// @param dataVersion the last commit up to `version` that changed rows
    /// @param columns a digest of the columns' names, ids and types, since changing those changes what a query sees
    /// @param pinned whether the query names this version or its time, so that later commits do not concern it
    /// @param paths a digest that changes whenever the `$path` of an existing row may have; empty in the record of an older server
    public record SourceTable(
            String schema,
            String name,
            String tableId,
            long version,
            long dataVersion,
            String columns,
            Optional<Boolean> pinned,
            Optional<String> paths)
    {
        static SourceTable of(SchemaTableName name, Snapshot snapshot, TableDirectory directory, boolean pinned)
        {
            TableDefinition definition = snapshot.definition();
            String columns = definition.fileSchema().toBytes().toStringUtf8() + definition.columns().stream().map(Column::name).collect(joining("\0"));
            return new SourceTable(
                    name.getSchemaName(),
                    name.getTableName(),
                    snapshot.tableId().value(),
                    snapshot.version(),
                    snapshot.dataCommit().version(),
                    digest(columns),
                    Optional.of(pinned),
                    Optional.of(digest(directory.location("data") + "\0" + snapshot.removalVersion())));
        }

        boolean followsLatest()
        {
            return !pinned.orElse(false);
        }

        SchemaTableName tableName()
        {
            return new SchemaTableName(schema, name);
        }

        boolean hasSameColumns(SourceTable other)
        {
            return tableId.equals(other.tableId) && columns.equals(other.columns);
        }
    }

    public record SourceView(String schema, String name, String definition)
    {
        static SourceView of(Relation view)
        {
            return new SourceView(view.name().schema(), view.name().name(), digest(view.document().orElse("")));
        }
    }

    public RefreshRecord
    {
        tables = ImmutableList.copyOf(tables);
        views = ImmutableList.copyOf(views);
    }

    /// Empty unless the table's rows are those of a refresh. A record that cannot be read counts as none, which costs a full refresh.
    static Optional<RefreshRecord> of(Snapshot storage)
    {
        try {
            return Optional.ofNullable(storage.dataCommit().summary().get(SUMMARY_KEY)).map(CODEC::fromJson);
        }
        catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    boolean hasTimeZoneOf(ConnectorSession session)
    {
        return timeZone.equals(timeZoneOf(session));
    }

    boolean hasLocaleOf(ConnectorSession session)
    {
        return locale.equals(localeOf(session));
    }

    static Optional<String> timeZoneOf(ConnectorSession session)
    {
        return Optional.of(session.getTimeZoneKey().getId());
    }

    static Optional<String> localeOf(ConnectorSession session)
    {
        return Optional.of(session.getLocale().toLanguageTag());
    }

    String toJson()
    {
        return new String(CODEC.toJsonBytes(this), UTF_8);
    }

    private static String digest(String text)
    {
        return Hashing.sha256().hashString(text, UTF_8).toString();
    }
}
