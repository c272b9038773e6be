package io.qfc.plugin.write;

import com.google.common.collect.Iterators;
import com.google.inject.Inject;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.Verdict;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.table.Pruner;
import io.qfc.plugin.catalog.Snapshots;
import io.qfc.plugin.error.Cancellation;
import io.qfc.plugin.expression.ExpressionCompiler;
import io.qfc.plugin.handle.Plan;
import io.qfc.plugin.handle.QfcTableHandle;

import java.util.Iterator;

import static java.util.Objects.requireNonNull;

/// Judges a snapshot's files against the filter of a handle, from metadata alone.
public final class MatchingFiles
{
    private final Snapshots snapshots;

    @Inject
    public MatchingFiles(Snapshots snapshots)
    {
        this.snapshots = requireNonNull(snapshots, "snapshots is null");
    }

    /// The files that may hold a row that passes the filter.
    public Iterator<DataFile> list(QfcTableHandle table)
    {
        return snapshots.files(table.table()).list(filter(table), table.plan().scan().filter().paths(), new Cancellation());
    }

    /// Whether the handle's rows are provably all the live rows of the files in [#list].
    boolean coversWholeFiles(QfcTableHandle table)
    {
        Pruner pruner = new Pruner(table.definition(), filter(table));
        return table.plan() instanceof Plan.Scan && Iterators.all(list(table), file -> pruner.judge(file) == Verdict.ALL);
    }

    private static RowPredicate filter(QfcTableHandle table)
    {
        return new ExpressionCompiler(table.definition()).compile(table.plan().scan().filter());
    }
}
