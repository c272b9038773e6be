package io.qfc.metastore.table;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.FileBatch;
import org.roaringbitmap.RoaringBitmap;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

/// A change to a table's files, gathered by one thread and committed atomically on top of whatever is latest by then.
/// It conflicts only if another commit since its base has deleted one of the same rows, has updated or merged in a row that it
/// [searched for][#searchedFor], or has changed the table's columns in a way that its files do not fit.
///
/// Several statements may add to one transaction. Each reads the [working snapshot][#workingSnapshot], and so may
/// also change the files that those before it added.
public final class Transaction
{
    private final Snapshot base;
    private final String operationId;
    private final List<FileBatch> added = new ArrayList<>();
    private final List<FileBatch> analyzed = new ArrayList<>();
    private final Set<String> removed = new HashSet<>();
    private final Map<String, RoaringBitmap> deletedRows = new HashMap<>();
    private final Map<String, String> summary = new HashMap<>();
    /// The deletion vectors of working snapshots, which no commit refers to.
    private final List<String> workingVectors = new ArrayList<>();
    private final List<RowSearch> searches = new ArrayList<>();
    private Table table;
    private Operation operation;
    private Optional<RowMatcher> matcher = Optional.empty();
    private boolean yielding;
    private Optional<TableDefinition> replacement = Optional.empty();
    private boolean removesAll;
    private boolean exclusive;

    Transaction(Table table, Snapshot base, Operation operation, String operationId)
    {
        this.table = table;
        this.base = base;
        this.operation = operation;
        this.operationId = operationId;
    }

    /// Goes on with a further statement that changes rows. If the two are of different kinds, the commit is an update.
    public Transaction continueWith(Operation next)
    {
        checkState(operation.changesRows() && next.changesRows() && replacement.isEmpty(), "%s cannot share a commit with %s", next, operation);
        operation = operation == next ? operation : Operation.UPDATE;
        return this;
    }

    /// Adds files that are closed. From here on they are the transaction's: it deletes them if, and only if, it is sure not to commit.
    public Transaction add(FileBatch batch)
    {
        added.add(batch);
        return this;
    }

    /// Removes a whole file of the working snapshot.
    public Transaction remove(String fileName)
    {
        removed.add(fileName);
        return this;
    }

    /// Deletes rows of a file of the working snapshot, by position in the file, on top of those deleted already. A file with no rows left is removed.
    public Transaction deleteRows(String fileName, RoaringBitmap positions)
    {
        if (!positions.isEmpty()) {
            deletedRows.computeIfAbsent(fileName, _ -> new RoaringBitmap()).or(positions);
        }
        return this;
    }

    /// Removes every file that the table has when this commits, and those that have been added so far.
    public Transaction removeAll()
    {
        removed.addAll(addedNames());
        removesAll = true;
        return this;
    }

    /// Removes every file, and gives the table a definition built from the base's [TableDefinition#replacement()].
    public Transaction replace(TableDefinition definition)
    {
        checkArgument(definition.columns().stream().allMatch(column -> column.id() >= base.definition().nextFieldId()), "a replacement must have fresh ids");
        replacement = Optional.of(definition);
        return removeAll();
    }

    /// Takes over the statistics and sketches of files that the table has already. Files that have gone since are skipped.
    public Transaction updateStatistics(FileBatch batch)
    {
        analyzed.add(batch);
        return this;
    }

    /// Also conflicts if any rows have changed since the base.
    public Transaction requireUnchangedRows()
    {
        exclusive = true;
        return this;
    }

    /// Also conflicts with an UPDATE or a MERGE that has added a row which the search would have found.
    public Transaction searchedFor(RowSearch search)
    {
        searches.add(search);
        return this;
    }

    /// Lets this change and a rewrite of the same files both commit, in either order.
    public Transaction followRowsWith(RowMatcher rowMatcher)
    {
        matcher = Optional.of(rowMatcher);
        return this;
    }

    /// Makes a rewrite conflict with another of the same rows, which has done its work for it.
    public Transaction yieldToRewrites()
    {
        yielding = true;
        return this;
    }

    /// See [Table#signedBy].
    public Transaction sign(Map<String, String> signature)
    {
        table = table.signedBy(signature);
        return this;
    }

    public Transaction putSummary(String key, String value)
    {
        summary.put(key, value);
        return this;
    }

    /// The base with the changes so far. It stays readable until this transaction ends.
    public Snapshot workingSnapshot()
    {
        return WorkingSnapshot.of(toChange(), table.directory(), workingVectors::add);
    }

    /// Commits durably. A transaction with nothing in it adds no snapshot. Files that it both added and removed are left as orphans.
    ///
    /// @return a snapshot that includes the change
    public Snapshot commit()
    {
        checkState(operation.changesRows() || !removesAll, "%s cannot remove all rows", operation);
        table.directory().discard(workingVectors);
        return new FileCommit(table, toChange()).run(operationId);
    }

    /// Deletes the transaction's files. It must not follow [#commit], whose outcome may be unknown.
    public void abort()
    {
        table.directory().discard(Stream.concat(addedNames().stream(), workingVectors.stream()).toList());
    }

    private List<String> addedNames()
    {
        return added.stream().flatMap(batch -> batch.files().stream()).map(DataFile::name).toList();
    }

    private FileChange toChange()
    {
        return new FileChange(
                base,
                operation,
                FileBatch.merge(added),
                FileBatch.merge(analyzed),
                ImmutableSet.copyOf(removed),
                ImmutableMap.copyOf(deletedRows),
                removesAll,
                replacement,
                exclusive,
                List.copyOf(searches),
                matcher,
                yielding,
                ImmutableMap.copyOf(summary));
    }
}
