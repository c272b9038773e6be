package io.qfc.plugin.read;

import com.google.inject.Inject;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.plugin.expression.BoundJoin;
import io.qfc.plugin.expression.function.EngineEvaluator;
import io.qfc.plugin.plan.Dimension;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.TableReference;
import io.qfc.plugin.storage.ByteSources;
import io.qfc.plugin.storage.TableDirectories;
import io.qfc.plugin.transaction.TableFiles;
import io.trino.spi.connector.ConnectorExpressionEvaluator;

import java.util.List;

import static java.util.Objects.requireNonNull;

/// Starts scans of tables.
public final class TableScanFactory
{
    private final TableDirectories directories;
    private final ByteSources sources;
    private final FileCache cache;
    private final LookupCache lookups;
    private final ConnectorExpressionEvaluator evaluator;

    @Inject
    public TableScanFactory(TableDirectories directories, ByteSources sources, FileCache cache, LookupCache lookups, ConnectorExpressionEvaluator evaluator)
    {
        this.lookups = requireNonNull(lookups, "lookups is null");
        this.directories = requireNonNull(directories, "directories is null");
        this.sources = requireNonNull(sources, "sources is null");
        this.cache = requireNonNull(cache, "cache is null");
        this.evaluator = requireNonNull(evaluator, "evaluator is null");
    }

    /// For a worker, whose splits name their files. It reads the dimensions that this node does not have.
    public TableScan start(ReadOptions options, Plan.Scan plan)
    {
        TableReference table = plan.table();
        TableDirectory directory = directories.get(table.id());
        FileOpener opener = new FileOpener(table.external() ? directory : directory.forSnapshot(table.version()), options, sources, cache);
        List<BoundJoin> joins = plan.joins().stream()
                .map(join -> new BoundJoin(join, lookups.get(join.dimension(), () -> start(options, join.dimension().scan())), 0))
                .toList();
        return new TableScan(plan, opener, options.session().map(session -> EngineEvaluator.of(evaluator, session)).orElse(EngineEvaluator.NONE), joins);
    }

    /// Reads the dimension of a join that has been offered, unless this node has it.
    public DimensionReader.Result readDimension(ReadOptions options, Dimension dimension)
    {
        return lookups.tryGet(dimension, () -> start(options, dimension.scan()));
    }

    /// For the coordinator, which has the list of files.
    public SnapshotScan start(ReadOptions options, Plan.Scan plan, TableFiles files)
    {
        return new SnapshotScan(start(options, plan), files);
    }
}
