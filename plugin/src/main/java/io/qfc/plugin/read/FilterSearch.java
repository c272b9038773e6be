package io.qfc.plugin.read;

import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.Verdict;
import io.qfc.format.layout.RowRange;
import io.qfc.format.scan.Enforcement;
import io.qfc.format.scan.RangeScan;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.table.Pruner;
import io.qfc.metastore.table.RowSearch;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/// The search of a DELETE, UPDATE or MERGE, as far as its scan knows it: the pushed filter, and the dynamic filter of the keys
/// that it joins on. It reads a file only if statistics leave the answer open.
public record FilterSearch(SnapshotScan scan, RowPredicate dynamicFilter)
        implements RowSearch
{
    @Override
    public boolean mayMatch(DataFile file)
    {
        TableDefinition definition = scan.snapshot().definition();
        if (!file.schema().equals(definition.fileSchema())) {
            // The columns have changed, so the filter cannot be applied to the file.
            return true;
        }
        Verdict verdict = new Pruner(definition, RowPredicate.and(List.of(scan.tableScan().filter(), dynamicFilter))).judge(file);
        return verdict == Verdict.SOME ? hasMatchingRow(file) : verdict == Verdict.ALL;
    }

    private boolean hasMatchingRow(DataFile file)
    {
        // A SnapshotScan opens no file once its listing has ended, as it has by now. So this goes through the TableScan.
        try (OpenFile open = scan.tableScan().open(scan.describe(file))) {
            RangeScan rows = open.scan(open.request(List.of()), RowRange.of(0, file.rowCount()));
            rows.addFilter(open.rewrite(dynamicFilter), Enforcement.EXACT);
            while (!rows.isFinished()) {
                if (rows.next().isPresent()) {
                    return true;
                }
            }
            return false;
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
