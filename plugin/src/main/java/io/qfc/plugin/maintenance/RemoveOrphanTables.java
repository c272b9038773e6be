package io.qfc.plugin.maintenance;

import io.airlift.log.Logger;
import io.airlift.units.Duration;
import io.qfc.metastore.table.Cleanup;
import io.qfc.metastore.table.Retention;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.transaction.QfcTransactionManager;
import io.trino.spi.TrinoException;
import io.trino.spi.classloader.ThreadContextClassLoader;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.procedure.Procedure;
import org.jspecify.annotations.Nullable;

import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Locale;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.StandardErrorCode.INVALID_PROCEDURE_ARGUMENT;
import static io.trino.spi.type.VarcharType.VARCHAR;

/// Deletes what a CREATE TABLE or DROP TABLE left behind when its server stopped. Those directories belong to no table, so no table procedure finds them.
final class RemoveOrphanTables
{
    private static final Logger log = Logger.get(RemoveOrphanTables.class);

    private final QfcTransactionManager transactions;
    private final RetentionProperties retentions;

    RemoveOrphanTables(QfcTransactionManager transactions, RetentionProperties retentions)
    {
        this.transactions = transactions;
        this.retentions = retentions;
    }

    Procedure procedure()
    {
        Procedure.Argument threshold = new Procedure.Argument(RetentionProperties.THRESHOLD.toUpperCase(Locale.ROOT), VARCHAR, false, utf8Slice(RetentionProperties.DEFAULT.toString()));
        return Procedures.of("remove_orphan_tables", List.of(threshold), MethodHandles.lookup(), this);
    }

    public void execute(ConnectorSession session, @Nullable String threshold)
    {
        Retention retention = retentions.ofOrphans(session, parse(threshold));
        try (var _ = new ThreadContextClassLoader(getClass().getClassLoader())) {
            Cleanup cleanup = Failures.call("remove orphan tables", () -> transactions.call(transaction -> transaction.removeOrphanTables(retention)));
            log.info("Deleted %s files of orphan tables, with %s bytes", cleanup.deletedFiles(), cleanup.deletedBytes());
        }
    }

    private static Duration parse(@Nullable String threshold)
    {
        try {
            return Duration.valueOf(String.valueOf(threshold));
        }
        catch (IllegalArgumentException e) {
            throw new TrinoException(INVALID_PROCEDURE_ARGUMENT, "retention_threshold must be a duration such as '7d', but is " + threshold, e);
        }
    }
}
