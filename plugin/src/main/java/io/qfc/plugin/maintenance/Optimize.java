package io.qfc.plugin.maintenance;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.inject.Inject;
import io.airlift.slice.Slice;
import io.airlift.units.DataSize;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.table.Operation;
import io.qfc.plugin.config.ScanSessionProperties;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.expression.function.Domains;
import io.qfc.plugin.plan.FileSelection;
import io.qfc.plugin.plan.OptimizeHandle;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.QfcTableHandle;
import io.qfc.plugin.plan.QfcWriteHandle;
import io.qfc.plugin.read.RowValueMatcher;
import io.qfc.plugin.read.TableScanFactory;
import io.qfc.plugin.security.TableAccess;
import io.qfc.plugin.transaction.QfcTransaction;
import io.qfc.plugin.write.FragmentTransport;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.BeginTableExecuteResult;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableExecuteHandle;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.Constraint;
import io.trino.spi.connector.TableProcedureMetadata;
import io.trino.spi.expression.Call;

import java.util.Collection;
import java.util.List;
import java.util.Map;

import static io.airlift.units.DataSize.Unit.MEGABYTE;
import static io.trino.plugin.base.expression.ConnectorExpressions.extractConjuncts;
import static io.trino.plugin.base.session.PropertyMetadataUtil.dataSizeProperty;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static io.trino.spi.connector.TableProcedureExecutionMode.distributedWithFilteringAndRepartitioning;
import static java.util.Objects.requireNonNull;

/// Scans chosen files whole, writes their live rows as the table now asks, and swaps the files in one commit.
public final class Optimize
        implements TableProcedure<OptimizeHandle>
{
    private static final String FILE_SIZE_THRESHOLD = "file_size_threshold";
    private static final DataSize DEFAULT_THRESHOLD = DataSize.of(100, MEGABYTE);

    private final FragmentTransport transport;
    private final TableScanFactory scans;

    @Inject
    public Optimize(FragmentTransport transport, TableScanFactory scans)
    {
        this.scans = requireNonNull(scans, "scans is null");
        this.transport = requireNonNull(transport, "transport is null");
    }

    @Override
    public TableProcedureMetadata metadata()
    {
        return new TableProcedureMetadata(
                "OPTIMIZE",
                distributedWithFilteringAndRepartitioning(),
                List.of(dataSizeProperty(FILE_SIZE_THRESHOLD, "Merge the files that are smaller than this", DEFAULT_THRESHOLD, false)));
    }

    @Override
    public Class<OptimizeHandle> handleType()
    {
        return OptimizeHandle.class;
    }

    @Override
    public OptimizeHandle plan(ConnectorSession session, ConnectorAccessControl accessControl, QfcTableHandle table, Map<String, Object> arguments)
    {
        new TableAccess(accessControl, table.name()).checkCanRewrite();
        return new OptimizeHandle(QfcWriteHandle.begin(table), ((DataSize) arguments.getOrDefault(FILE_SIZE_THRESHOLD, DEFAULT_THRESHOLD)).toBytes());
    }

    /// A filter that stays with the engine would fail `optimize` with an internal error, so this fails first with a useful one.
    /// The engine's last offer restates, as an opaque expression, whatever has not been taken and is no domain.
    /// It never offers a subquery or a nondeterministic condition, so those still end in its own error.
    public static void checkFilter(ConnectorSession session, Constraint offered)
    {
        boolean pushdown = ScanSessionProperties.isPredicatePushdownEnabled(session);
        boolean domainLeft = !offered.getSummary().filter((_, domain) -> !pushdown || !Domains.isEnforceable(domain.getType())).isAll() && !offered.getSummary().isNone();
        boolean expressionLeft = extractConjuncts(offered.getExpression()).stream()
                .anyMatch(conjunct -> conjunct instanceof Call call && call.getFunctionName().getName().equals("$engine_expression"));
        if (domainLeft || expressionLeft) {
            throw new TrinoException(NOT_SUPPORTED, "The WHERE clause of optimize must be one that the connector can evaluate, such as a comparison of a column with a constant, and predicate pushdown must be on");
        }
    }

    /// The filter only chooses files. The scan drops it, or the rows that fail it would be lost.
    public BeginTableExecuteResult<ConnectorTableExecuteHandle, ConnectorTableHandle> begin(OptimizeHandle call, QfcTableHandle filtered)
    {
        FileSelection files = new FileSelection.Compaction(filtered.plan().scan().filter(), call.smallFileBytes());
        return new BeginTableExecuteResult<>(call, new QfcTableHandle(Plan.Scan.of(filtered.table(), files)));
    }

    /// @param scanned the files that the split source handed out
    public Map<String, Long> finish(QfcTransaction transaction, OptimizeHandle call, Collection<Slice> fragments, List<Object> scanned)
    {
        List<DataFile> removed = Lists.transform(scanned, DataFile.class::cast);
        FileBatch added = transport.receiveFiles(transaction, call.write(), fragments);
        Failures.run("optimize table " + call.write().name(), () -> transaction.stage(call.write(), Operation.OPTIMIZE, change -> {
            change.add(added).followRowsWith(new RowValueMatcher(scans, call.write().name(), transaction.table(call.write().tableId()).directory()));
            removed.forEach(file -> change.remove(file.name()));
        }));
        return ImmutableMap.of(
                "rewritten_data_files_count", (long) removed.size(),
                "removed_delete_files_count", removed.stream().filter(file -> file.deletionVector().isPresent()).count(),
                "added_data_files_count", (long) added.files().size());
    }
}
