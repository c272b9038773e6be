package io.qfc.plugin.read;

import com.google.inject.Provider;
import io.qfc.format.layout.RowRange;
import io.qfc.format.scan.RangeScan;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.table.Table;
import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.CatalogSetup;
import io.qfc.plugin.QfcQueryRunner;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.TableReference;
import io.qfc.plugin.transaction.TableFiles;
import io.trino.spi.connector.SchemaTableName;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Iterator;
import java.util.List;

import static io.trino.spi.StandardErrorCode.USER_CANCELED;
import static io.trino.testing.assertions.TrinoExceptionAssert.assertTrinoExceptionThrownBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/// The engine interrupts the threads of a cancelled query and closes its split sources. Work on data that is in memory has to notice both.
final class TestCancellation
        extends AbstractQfcTest
{
    private Provider<TableScanFactory> scans;

    @Override
    protected void configure(CatalogSetup catalogs)
    {
        catalogs.setConnectorExtension(binder -> scans = binder.getProvider(TableScanFactory.class));
    }

    @BeforeAll
    void createTable()
    {
        computeActual("CREATE TABLE parts WITH (partitioning = ARRAY['part']) AS SELECT a % 3 AS part, b FROM UNNEST(sequence(1, 60)) x(a), UNNEST(sequence(1, 1000)) y(b)");
    }

    @Test
    void testListingStopsAtTheNextFile()
    {
        SnapshotScan closed = startScan();
        Iterator<DataFile> files = closed.matchingFiles();
        files.next();
        closed.cancellation().cancel();
        assertTrinoExceptionThrownBy(files::hasNext).hasErrorCode(USER_CANCELED);

        Iterator<DataFile> planned = startScan().matchingFiles();
        planned.next();
        whileInterrupted(() -> assertTrinoExceptionThrownBy(planned::hasNext).hasErrorCode(USER_CANCELED));
    }

    @Test
    void testScanStopsAtTheNextBatch()
            throws IOException
    {
        SnapshotScan scan = startScan();
        DataFile file = scan.matchingFiles().next();
        try (OpenFile open = scan.open(file)) {
            RangeScan rows = open.scan(open.request(List.of()), RowRange.of(0, file.rowCount()));
            assertThat(rows.next()).isPresent();
            whileInterrupted(() -> assertThatThrownBy(rows::next).hasRootCauseInstanceOf(InterruptedIOException.class));
            assertThat(rows.next()).isPresent();
        }
    }

    private SnapshotScan startScan()
    {
        Table table = QfcQueryRunner.table(getQueryRunner(), "parts");
        Plan.Scan plan = Plan.Scan.of(TableReference.of(new SchemaTableName("tpch", "parts"), table.snapshot()));
        return scans.get().start(ReadOptions.BACKGROUND, plan, TableFiles.of(table.snapshot(), table.directory()));
    }

    private static void whileInterrupted(Runnable check)
    {
        Thread.currentThread().interrupt();
        try {
            check.run();
        }
        finally {
            Thread.interrupted();
        }
    }
}
