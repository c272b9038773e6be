package io.qfc.plugin.upkeep;

import io.qfc.plugin.transaction.TableTransaction;
import io.trino.spi.connector.SchemaTableName;

import java.io.IOException;
import java.time.Instant;
import java.util.Optional;

/// One kind of background work on a table. A task keeps nothing of a table between calls, so any cluster can take over from another.
interface UpkeepTask
{
    /// What `table_health` calls it.
    String name();

    /// Changes nothing. It looks at the table's metadata, and reads data files only where statistics cannot decide.
    Outlook inspect(SchemaTableName name, TableTransaction table, Instant now);

    sealed interface Outlook
    {
        /// There is no work until the table changes.
        record Idle()
                implements Outlook {}

        record NotBefore(Instant time)
                implements Outlook {}

        record Due(Step step)
                implements Outlook {}
    }

    /// A bounded piece of work.
    @FunctionalInterface
    interface Step
    {
        /// @return what to go by in place of another inspection, if one would only find the same work again
        Optional<Outlook> run()
                throws IOException, InterruptedException;
    }
}
