package io.qfc.plugin.maintenance;

import com.google.common.collect.Iterators;
import com.google.inject.Inject;
import io.qfc.format.expression.RowPredicate;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.Sketches;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.metastore.table.Operation;
import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.error.Cancellation;
import io.qfc.plugin.plan.QfcTableHandle;
import io.qfc.plugin.transaction.TableTransaction;
import io.trino.spi.connector.ConnectorAnalyzeMetadata;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.statistics.TableStatisticType;
import io.trino.spi.statistics.TableStatisticsMetadata;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/// Records complete statistics for a table's files.
public final class Backfill
{
    /// Sketches are joined as they come, so that their memory does not grow with the table.
    private static final int FILES_PER_MERGE = 64;

    private final FileMeasurer measurer;

    @Inject
    Backfill(FileMeasurer measurer)
    {
        this.measurer = measurer;
    }

    /// The engine only counts the rows, for ANALYZE to report; [#analyze] does the work.
    public static ConnectorAnalyzeMetadata plan(QfcTableHandle table)
    {
        return new ConnectorAnalyzeMetadata(table, new TableStatisticsMetadata(Set.of(), Set.of(TableStatisticType.ROW_COUNT), List.of()));
    }

    /// Visits every file, so that the table's sketches also forget the values of files that are gone.
    public void analyze(ConnectorSession session, TableTransaction table)
    {
        Snapshot snapshot = table.snapshot();
        TableDirectory directory = table.directory().forSnapshot(snapshot.version());
        List<DataFile> files = new ArrayList<>();
        Sketches sketches = Sketches.NONE;
        Iterator<List<DataFile>> groups = Iterators.partition(snapshot.files(RowPredicate.TRUE), FILES_PER_MERGE);
        while (groups.hasNext()) {
            Cancellation.checkNotInterrupted();
            FileBatch measured = FileBatch.merge(groups.next().stream().map(file -> measurer.measure(session.getIdentity(), directory, file)).toList());
            files.addAll(measured.files());
            sketches = Sketches.union(List.of(sketches, measured.sketches()));
        }
        commit(table, new FileBatch(files, sketches));
    }

    static void commit(TableTransaction table, FileBatch measured)
    {
        if (!measured.files().isEmpty()) {
            table.stage(Operation.ANALYZE, change -> change.updateStatistics(measured));
        }
    }
}
