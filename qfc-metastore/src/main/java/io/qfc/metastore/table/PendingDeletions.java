package io.qfc.metastore.table;

import com.google.common.collect.Maps;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.TableDirectory;
import org.roaringbitmap.RoaringBitmap;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// The rows that a change is going to delete, followed through the commits that overtake it.
///
/// Other deletions in the same files do not matter. Rows that a rewrite has moved are found again in its files. Only a commit
/// that has itself deleted one of the rows is a conflict, and not even that for a change that merely rewrites them.
final class PendingDeletions
{
    private final Table table;
    private final TableDirectory directory;
    private final Optional<RowMatcher> matcher;
    private final Purpose purpose;
    /// By file name, and with each file as `followed` has it.
    private final Map<String, Deletion> deletions = new HashMap<>();
    private final List<FileRows> deletedByOthers = new ArrayList<>();
    private Snapshot followed;

    enum Purpose
    {
        CHANGE,
        /// The rows have been copied to new files.
        REWRITE,
        /// The same, by work that is not worth finishing once another rewrite has taken some of its files.
        YIELDING_REWRITE,
    }

    /// @param matcher if it is empty, rows are never followed into other files
    PendingDeletions(Table table, Snapshot base, Collection<Deletion> deletions, Optional<RowMatcher> matcher, Purpose purpose)
    {
        this.table = table;
        this.directory = table.directory();
        this.followed = base;
        this.matcher = matcher;
        this.purpose = purpose;
        deletions.forEach(deletion -> this.deletions.put(deletion.file().name(), deletion));
    }

    Collection<Deletion> current()
    {
        return deletions.values();
    }

    /// The rows of a rewrite that others have deleted since the last call, and whose copies must go too.
    List<FileRows> takeDeletedByOthers()
    {
        List<FileRows> rows = List.copyOf(deletedByOthers);
        deletedByOthers.clear();
        return rows;
    }

    /// @throws MetastoreException.Conflict if a commit up to `later` stands in the way
    void followTo(Snapshot later)
    {
        while (followed.version() < later.version()) {
            Snapshot next = Conflicts.findCause(table, followed, later, this::findObstacle).orElse(later);
            List<FileRows> displaced = displacedIn(next);
            if (!displaced.isEmpty() && !canFollow(next.commit())) {
                throw Conflicts.causedBy(next.commit(), findObstacle(next).orElseThrow());
            }
            moveTo(next, displaced);
            if (next.commit().changesRows()) {
                deletedByOthers.addAll(displaced);
            }
            else if (!displaced.isEmpty()) {
                findInRewrite(next, displaced);
            }
        }
    }

    private boolean canFollow(Commit commit)
    {
        if (matcher.isEmpty()) {
            return false;
        }
        return commit.changesRows() ? purpose != Purpose.CHANGE && commit.isDeleteOrUpdate() : purpose != Purpose.YIELDING_REWRITE;
    }

    private Optional<String> findObstacle(Snapshot later)
    {
        return displacedIn(later).stream().findFirst().map(rows -> {
            boolean removed = later.findFiles(List.of(rows.file().name())).isEmpty();
            return "%s file %s, which this statement also changes".formatted(removed ? "removed" : "deleted rows of", rows.file().name());
        });
    }

    /// Those of the rows that are no longer live where they were. It reads nothing of a file that has not changed.
    private List<FileRows> displacedIn(Snapshot later)
    {
        Map<String, DataFile> live = later.findFiles(deletions.keySet());
        List<FileRows> displaced = new ArrayList<>();
        for (Deletion deletion : deletions.values()) {
            DataFile now = live.get(deletion.file().name());
            if (now != null && now.deletionVector().equals(deletion.file().deletionVector())) {
                continue;
            }
            FileRows rows = deletion.rows(directory);
            if (now != null) {
                rows.positions().andNot(FileRows.live(now, directory).positions());
            }
            if (!rows.positions().isEmpty()) {
                displaced.add(rows);
            }
        }
        return displaced;
    }

    /// Restates the deletions in terms of `later`, without the displaced rows.
    private void moveTo(Snapshot later, List<FileRows> displaced)
    {
        Map<String, DataFile> live = later.findFiles(deletions.keySet());
        Map<String, FileRows> gone = Maps.uniqueIndex(displaced, rows -> rows.file().name());
        for (Deletion deletion : List.copyOf(deletions.values())) {
            String name = deletion.file().name();
            DataFile now = live.get(name);
            if (now != null && now.deletionVector().equals(deletion.file().deletionVector())) {
                deletions.put(name, new Deletion(now, deletion.positions()));
                continue;
            }
            deletions.remove(name);
            if (now != null) {
                RoaringBitmap left = deletion.rows(directory).positions();
                Optional.ofNullable(gone.get(name)).ifPresent(rows -> left.andNot(rows.positions()));
                add(new FileRows(now, left));
            }
        }
        followed = later;
    }

    private void findInRewrite(Snapshot rewrite, List<FileRows> moved)
    {
        Snapshot before = table.snapshotOf(table.log().at(rewrite.commit().parentVersion()));
        List<FileRows> candidates = rewrite.filesNotIn(before).stream().map(file -> FileRows.live(file, directory)).toList();
        // A rewrite keeps its rows. So if it has written no more than these, they are all of its rows, and none need be read.
        boolean movedAll = FileRows.count(moved) == FileRows.count(candidates);
        List<FileRows> found = movedAll ? candidates : matcher.orElseThrow().find(rewrite.definition(), moved, candidates);
        if (FileRows.count(found) != FileRows.count(moved)) {
            throw Conflicts.causedBy(rewrite.commit(), "rewrote rows that this statement also changes, and they cannot be found again");
        }
        found.forEach(this::add);
    }

    private void add(FileRows rows)
    {
        if (!rows.positions().isEmpty()) {
            deletions.put(rows.file().name(), Deletion.of(rows));
        }
    }
}
