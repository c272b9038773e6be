package io.qfc.plugin.planning;

import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.TableId;
import io.qfc.plugin.diagnostics.OfferLog;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.read.ReadOptions;
import io.qfc.plugin.read.SnapshotScan;
import io.qfc.plugin.read.TableScanFactory;
import io.qfc.plugin.transaction.PlanningNotes;
import io.qfc.plugin.transaction.StatementContext;
import io.qfc.plugin.transaction.TableFiles;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorSession;

import java.util.Map;

/// Where and when the engine makes an offer.
///
/// @param plan what the scan does so far
record OfferContext(ConnectorSession session, StatementContext statement, Plan plan, TableFiles files, TableScanFactory scans, OfferLog log)
{
    TableDefinition definition()
    {
        return files.snapshot().definition();
    }

    TableId tableId()
    {
        return plan.scan().table().id();
    }

    PlanningNotes notes()
    {
        return statement.notes();
    }

    SnapshotScan start(Plan.Scan scan)
    {
        return scans.start(ReadOptions.of(session), scan, files);
    }

    ExpressionTranslator translator(Map<String, ColumnHandle> assignments)
    {
        return new ExpressionTranslator(session, start(plan.scan().withoutFilter()), assignments);
    }

    OfferContext withPlan(Plan newPlan)
    {
        return new OfferContext(session, statement, newPlan, files, scans, log);
    }
}
