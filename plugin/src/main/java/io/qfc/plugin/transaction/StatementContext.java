package io.qfc.plugin.transaction;

import com.google.common.collect.ImmutableList;
import io.qfc.metastore.catalog.Relation;
import io.qfc.metastore.catalog.RelationName;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.TableId;
import io.qfc.plugin.plan.Plan;
import io.trino.spi.statistics.TableStatistics;
import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Supplier;

import static java.util.Objects.requireNonNull;

/// What the connector has learnt about one statement. The engine tells these things in one call and they matter in a
/// later one, but they must not reach another statement of the same transaction. Thread-safe.
public final class StatementContext
{
    /// What the statement does, as far as that changes how its scans are planned.
    public enum Kind
    {
        /// A query, or any statement that is not listed here.
        OTHER,
        /// INSERT or CREATE TABLE AS. The engine tells that only at the end of planning.
        INSERT,
        /// DELETE, UPDATE or MERGE.
        ROW_CHANGE,
        OPTIMIZE,
        /// REFRESH MATERIALIZED VIEW.
        REFRESH,
    }

    private final Map<RelationName, Relation> views = new ConcurrentSkipListMap<>();
    private final Map<Plan.Scan, TableStatistics> statistics = new ConcurrentHashMap<>();
    private volatile Kind kind = Kind.OTHER;
    private volatile boolean restricted;
    private volatile @Nullable List<DataFile> incrementalFiles;
    private volatile @Nullable TableId changedTable;
    private volatile @Nullable ChangeTarget changeTarget;
    private volatile PlanningNotes notes = PlanningNotes.NONE;

    public Kind kind()
    {
        return kind;
    }

    public void setKind(Kind kind)
    {
        this.kind = requireNonNull(kind, "kind is null");
    }

    /// The statement is a DELETE, UPDATE or MERGE, which the engine tells before it plans.
    public void setChangedTable(TableId table)
    {
        kind = Kind.ROW_CHANGE;
        changedTable = table;
    }

    public boolean changesRowsOf(TableId table)
    {
        return table.equals(changedTable);
    }

    public void setChangeTarget(ChangeTarget target)
    {
        changeTarget = target;
    }

    /// Present once a DELETE, UPDATE or MERGE has been planned.
    public Optional<ChangeTarget> changeTarget()
    {
        return Optional.ofNullable(changeTarget);
    }

    public void addView(Relation view)
    {
        views.put(view.name(), view);
    }

    /// The views and materialized views that the statement has looked up, in order of their names.
    public List<Relation> views()
    {
        return ImmutableList.copyOf(views.values());
    }

    /// The engine asks for the statistics of one scan many times. They hold for one statement, since the next may read its changes.
    public TableStatistics cachedStatistics(Plan.Scan scan, Supplier<TableStatistics> estimate)
    {
        return statistics.computeIfAbsent(scan, _ -> estimate.get());
    }

    public PlanningNotes notes()
    {
        return notes;
    }

    /// The engine makes a statement's offers one at a time.
    public void setNotes(PlanningNotes notes)
    {
        this.notes = requireNonNull(notes, "notes is null");
    }

    public void markRestricted()
    {
        restricted = true;
    }

    /// Whether the catalog's access control has put a row filter or a column mask on any table or view of the statement.
    public boolean isRestricted()
    {
        return restricted;
    }

    /// Confines the one scan of an incremental refresh to the newly added files. Trino settles on such a refresh after it
    /// has made the scan's handle, so the handle cannot say so.
    public void setIncrementalFiles(List<DataFile> files)
    {
        incrementalFiles = ImmutableList.copyOf(files);
    }

    /// Empty unless the statement is an incremental refresh.
    public Optional<List<DataFile>> incrementalFiles()
    {
        return Optional.ofNullable(incrementalFiles);
    }
}
