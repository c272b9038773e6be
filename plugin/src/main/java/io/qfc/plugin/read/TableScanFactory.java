package io.qfc.plugin.read;

import com.google.inject.Inject;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.plugin.expression.function.EngineEvaluator;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.TableReference;
import io.qfc.plugin.storage.ByteSources;
import io.qfc.plugin.storage.TableDirectories;
import io.qfc.plugin.transaction.TableFiles;
import io.trino.spi.connector.ConnectorExpressionEvaluator;

import static java.util.Objects.requireNonNull;

/// Starts scans of tables.
public final class TableScanFactory
{
    private final TableDirectories directories;
    private final ByteSources sources;
    private final FileCache cache;
    private final ConnectorExpressionEvaluator evaluator;

    @Inject
    public TableScanFactory(TableDirectories directories, ByteSources sources, FileCache cache, ConnectorExpressionEvaluator evaluator)
    {
        this.directories = requireNonNull(directories, "directories is null");
        this.sources = requireNonNull(sources, "sources is null");
        this.cache = requireNonNull(cache, "cache is null");
        this.evaluator = requireNonNull(evaluator, "evaluator is null");
    }

    /// For a worker, whose splits name their files.
    public TableScan start(ReadOptions options, Plan.Scan plan)
    {
        TableReference table = plan.table();
        TableDirectory directory = directories.get(table.id());
        FileOpener opener = new FileOpener(table.external() ? directory : directory.forSnapshot(table.version()), options, sources, cache);
        return new TableScan(plan, opener, options.session().map(session -> EngineEvaluator.of(evaluator, session)).orElse(EngineEvaluator.NONE));
    }

    /// For the coordinator, which has the list of files.
    public SnapshotScan start(ReadOptions options, Plan.Scan plan, TableFiles files)
    {
        return new SnapshotScan(start(options, plan), files);
    }
}
