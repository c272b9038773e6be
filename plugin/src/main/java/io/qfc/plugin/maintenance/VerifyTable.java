package io.qfc.plugin.maintenance;

import com.google.common.collect.ImmutableMap;
import com.google.inject.Inject;
import io.qfc.metastore.manifest.TableId;
import io.qfc.metastore.table.Verification;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.plan.QfcTableHandle;
import io.qfc.plugin.security.TableAccess;
import io.qfc.plugin.storage.ByteSources;
import io.qfc.plugin.transaction.QfcTransaction;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableExecuteHandle;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.connector.TableProcedureMetadata;

import java.util.List;
import java.util.Map;
import java.util.Optional;

import static io.qfc.plugin.error.QfcErrorCode.QFC_CORRUPT_FILE;
import static io.trino.spi.connector.TableProcedureExecutionMode.coordinatorOnly;
import static io.trino.spi.session.PropertyMetadata.booleanProperty;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

/// Checks that every file of the retained snapshots is there. Queries that statistics answer would not notice one that is gone.
final class VerifyTable
        implements TableProcedure.Local<VerifyTable.Call>
{
    private static final String CHECKSUMS = "checksums";
    private static final int MAX_FAULTS_SHOWN = 20;

    private final ByteSources sources;

    public record Call(SchemaTableName name, TableId tableId, boolean checksums)
            implements ConnectorTableExecuteHandle {}

    @Inject
    VerifyTable(ByteSources sources)
    {
        this.sources = requireNonNull(sources, "sources is null");
    }

    @Override
    public TableProcedureMetadata metadata()
    {
        return new TableProcedureMetadata("VERIFY", coordinatorOnly(), List.of(booleanProperty(CHECKSUMS, "Also read every file whole, and check its checksums", false, false)));
    }

    @Override
    public Class<Call> handleType()
    {
        return Call.class;
    }

    @Override
    public Call plan(ConnectorSession session, ConnectorAccessControl accessControl, QfcTableHandle table, Map<String, Object> arguments)
    {
        new TableAccess(accessControl, table.name()).checkCanSeeAllOf(List.of(), "files");
        return new Call(table.name(), table.tableId(), (boolean) arguments.getOrDefault(CHECKSUMS, false));
    }

    @Override
    public Map<String, Long> execute(ConnectorSession session, QfcTransaction transaction, Call call)
    {
        Verification.Opener opener = (location, sizeBytes) -> sources.open(session.getIdentity(), location, sizeBytes, _ -> {});
        Verification result = Failures.call("verify table " + call.name(), () -> transaction.table(call.tableId()).verify(Optional.of(opener).filter(_ -> call.checksums())));
        List<String> faults = result.faults();
        if (!faults.isEmpty()) {
            String shown = faults.stream().limit(MAX_FAULTS_SHOWN).collect(joining("; ", "", faults.size() > MAX_FAULTS_SHOWN ? "; and more" : ""));
            throw new TrinoException(QFC_CORRUPT_FILE, "Table %s has faults in %s of its %s files: %s".formatted(call.name(), faults.size(), result.fileCount(), shown));
        }
        return ImmutableMap.of("snapshots_count", result.snapshotCount(), "verified_files_count", result.fileCount(), "verified_bytes", result.sizeBytes());
    }
}
