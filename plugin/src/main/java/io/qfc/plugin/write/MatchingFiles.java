package io.qfc.plugin.write;

import com.google.common.collect.Iterators;
import com.google.inject.Inject;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.Verdict;
import io.qfc.metastore.catalog.Catalog;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.metastore.table.Pruner;
import io.qfc.plugin.catalog.Snapshots;
import io.qfc.plugin.expression.TableExpressions;
import io.qfc.plugin.handle.QfcTableHandle;
import io.trino.spi.predicate.Domain;

import java.util.Iterator;

import static io.airlift.slice.Slices.utf8Slice;
import static java.util.Objects.requireNonNull;

/// Judges a snapshot's files against the filter of a handle, from metadata alone.
public final class MatchingFiles
{
    private final Catalog catalog;
    private final Snapshots snapshots;

    @Inject
    public MatchingFiles(Catalog catalog, Snapshots snapshots)
    {
        this.catalog = requireNonNull(catalog, "catalog is null");
        this.snapshots = requireNonNull(snapshots, "snapshots is null");
    }

    /// The files that may hold a row that passes the filter.
    public Iterator<DataFile> list(QfcTableHandle table)
    {
        TableDirectory directory = catalog.directory(table.tableId());
        Domain paths = table.pushdown().paths();
        return Iterators.filter(
                snapshots.get(table).files(filter(table)),
                file -> paths.isAll() || paths.includesNullableValue(utf8Slice(directory.warehouse().store().location(directory.path(file.name())))));
    }

    /// Whether the handle's rows are provably all the live rows of the files in [#list].
    boolean coversWholeFiles(QfcTableHandle table)
    {
        Pruner pruner = new Pruner(table.definition(), filter(table));
        return table.pushdown().limit().isEmpty() && Iterators.all(list(table), file -> pruner.judge(file) == Verdict.ALL);
    }

    private static RowPredicate filter(QfcTableHandle table)
    {
        return new TableExpressions(table.definition()).filter(table.pushdown());
    }
}
