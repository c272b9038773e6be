package io.qfc.plugin.split;

import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.TableId;
import io.qfc.plugin.config.ScanSessionProperties;
import io.qfc.plugin.diagnostics.OfferLog;
import io.qfc.plugin.maintenance.compaction.CompactionPolicy;
import io.qfc.plugin.plan.FileSelection;
import io.qfc.plugin.plan.PageGrouping;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.plan.ScanFilter;
import io.qfc.plugin.read.FilterSearch;
import io.qfc.plugin.read.SnapshotScan;
import io.qfc.plugin.transaction.ChangeTarget;
import io.qfc.plugin.transaction.StatementContext;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplitSource;

import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.Executor;

/// Makes the split source of a plan that returns rows, and not groups.
final class RowSplits
{
    /// The keys that a MERGE joins on decide which commits it conflicts with, and its scan could not get far without them anyway.
    private static final long CHANGE_TARGET_WAIT_MILLIS = 60_000;

    private final ConnectorSession session;
    private final StatementContext statement;
    private final Plan plan;
    private final SnapshotScan scan;
    private final Executor executor;

    RowSplits(ConnectorSession session, StatementContext statement, Plan plan, SnapshotScan scan, Executor executor)
    {
        this.session = session;
        this.statement = statement;
        this.plan = plan;
        this.scan = scan;
        this.executor = executor;
    }

    ConnectorSplitSource source(SplitPlacement placement, boolean hasDynamicFilters, OfferLog log)
    {
        Optional<List<DataFile>> rewrittenFiles = rewrittenFiles();
        Iterator<DataFile> files = rewrittenFiles.or(statement::incrementalFiles)
                .map(chosen -> scan.withMatchingPaths(chosen.iterator()))
                .orElseGet(scan::matchingFiles);
        SplitGenerator generator = generator(files, placement);

        // The engine passes no dynamic filter through a top-N, so none is awaited.
        OptionalLong waitMillis = plan instanceof Plan.TopN ? OptionalLong.empty() : QfcSplitSource.dynamicFilterWaitMillis(session);
        Optional<ChangeTarget> target = statement.changeTarget().filter(changed -> changed.isScannedBy(plan));
        if (target.isPresent()) {
            generator = notingSearch(generator, target.orElseThrow());
            waitMillis = waitMillis.stream().map(millis -> Math.max(millis, CHANGE_TARGET_WAIT_MILLIS)).findFirst();
        }
        return new QfcSplitSource(scan, generator, placement, executor, waitMillis, rewrittenFiles, pageGrouping(hasDynamicFilters), new ScanAdvice(log, hasDynamicFilters));
    }

    /// The files that `optimize` has to rewrite, if that is what the scan is for.
    private Optional<List<DataFile>> rewrittenFiles()
    {
        return switch (plan.scan().files()) {
            case FileSelection.Matching _ -> Optional.empty();
            case FileSelection.Compaction(ScanFilter filter, long smallFileBytes) -> Optional.of(new CompactionPolicy(scan.snapshot().definition(), smallFileBytes).choose(scan.matchingFiles(filter)));
        };
    }

    private SplitGenerator generator(Iterator<DataFile> files, SplitPlacement placement)
    {
        FileSplitter splitter = new FileSplitter(scan, scan.snapshot().rowCount() / placement.wantedSplits(), ScanSessionProperties.maxSplitSize(session).toBytes());
        return switch (plan) {
            case Plan.TopN topN -> new TopNSplitGenerator(scan, topN, files, splitter, executor);
            case Plan.Limit limit -> new RangeSplitGenerator(scan.tableScan(), files, limit.count(), splitter, executor);
            case Plan.Scan _ -> new RangeSplitGenerator(scan.tableScan(), files, Long.MAX_VALUE, splitter, executor);
            case Plan.Aggregate _ -> throw new IllegalArgumentException("An aggregation has splits of groups");
        };
    }

    private SplitGenerator notingSearch(SplitGenerator generator, ChangeTarget target)
    {
        return (queue, maxSize, dynamicFilter) -> {
            target.setSearch(scan, new FilterSearch(scan, dynamicFilter));
            generator.generate(queue, maxSize, dynamicFilter);
        };
    }

    /// The engine does not offer every aggregation. So a scan may guess that one follows, unless it is known to feed something else.
    private PageGrouping pageGrouping(boolean hasDynamicFilters)
    {
        if (!ScanSessionProperties.isGroupedPagesEnabled(session) || !(plan instanceof Plan.Scan)) {
            return PageGrouping.NONE;
        }
        TableId table = plan.scan().table().id();
        List<List<QfcColumnHandle.FromFields>> declined = statement.notes().declinedKeys(table);
        boolean mayGuess = declined.isEmpty() && statement.kind() == StatementContext.Kind.OTHER && !hasDynamicFilters && !statement.notes().joinedOrFiltered().contains(table);
        return new PageGrouping(declined.stream().filter(keys -> !keys.isEmpty()).toList(), mayGuess);
    }
}
