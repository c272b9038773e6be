package io.qfc.plugin;

import io.qfc.format.expression.RowPredicate;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.Sketches;
import io.qfc.metastore.table.Operation;
import io.qfc.metastore.table.Table;
import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

import static io.trino.testing.assertions.Assert.assertEventually;
import static org.assertj.core.api.Assertions.assertThat;

final class TestBackfillErrors
        extends AbstractQfcTest
{
    private final AtomicInteger errorsToThrow = new AtomicInteger();

    @Override
    protected void configure(CatalogSetup catalogs)
    {
        catalogs.addCatalogProperty("qfc.statistics.backfill-enabled", "true")
                .addCatalogProperty("qfc.statistics.backfill-interval", "20ms")
                .setStoreDecorator(WatchedStore.before("read", this::failBackfill));
    }

    private void failBackfill()
    {
        if (Thread.currentThread().getName().startsWith("qfc-backfill") && errorsToThrow.getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
            throw new OutOfMemoryError("thrown by the test");
        }
    }

    @Test
    void testBackfillGoesOnAfterAnError()
    {
        errorsToThrow.set(1);
        assertEventually(() -> assertThat(errorsToThrow).hasValue(0));

        assertUpdate("CREATE TABLE unsketched (x bigint)");
        assertUpdate("INSERT INTO unsketched VALUES 1, 2", 2);
        Table table = QfcQueryRunner.table(getQueryRunner(), "unsketched");
        DataFile file = table.snapshot().files(RowPredicate.TRUE).next();
        FileBatch withoutSketches = new FileBatch(List.of(file.with(false, Optional.empty())), Sketches.NONE);
        table.begin(table.snapshot(), Operation.OVERWRITE, "remove").removeAll().commit();
        table.begin(table.snapshot(), Operation.APPEND, "add again").add(withoutSketches).commit();

        assertEventually(() -> assertThat(table.snapshot().commit().operation()).isEqualTo("analyze"));
        assertThat(table.snapshot().totals().unsketchedFileCount()).isZero();
    }
}
