package io.qfc.plugin.read;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.hash.HashCode;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.expression.Expression;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.ValueRange;
import io.qfc.format.expression.ValueSet;
import io.qfc.format.expression.Verdict;
import io.qfc.format.layout.RowRange;
import io.qfc.format.scan.ScanBatch;
import io.qfc.format.scan.ScanRequest;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.metastore.definition.Column;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.metastore.table.FileRows;
import io.qfc.metastore.table.Pruner;
import io.qfc.metastore.table.RowMatcher;
import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.TableReference;
import io.qfc.plugin.transaction.TableFiles;
import io.trino.spi.connector.SchemaTableName;
import org.roaringbitmap.RoaringBitmap;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

import static java.lang.Math.toIntExact;

/// Finds rows again after a rewrite by reading them, and then the new files. It runs on the coordinator, and only when a change
/// and a rewrite have raced for the same rows. The bounds of the wanted values rule out most of what need not be read.
public final class RowValueMatcher
        implements RowMatcher
{
    /// Their digests take about 30 MB. More rows are divided among several passes.
    private static final int MAX_ROWS_PER_PASS = 250_000;

    private final TableScanFactory scans;
    private final SchemaTableName name;
    private final TableDirectory directory;

    public RowValueMatcher(TableScanFactory scans, SchemaTableName name, TableDirectory directory)
    {
        this.scans = scans;
        this.name = name;
        this.directory = directory;
    }

    @Override
    public List<FileRows> find(TableDefinition definition, List<FileRows> wanted, List<FileRows> candidates)
    {
        Snapshot columns = Snapshot.detached(directory.id(), definition, List.of());
        SnapshotScan scan = scans.start(ReadOptions.BACKGROUND, Plan.Scan.of(TableReference.of(name, columns, TableReference.Source.EXTERNAL_FILES)), TableFiles.of(columns, directory));
        List<FileRows> found = candidates.stream().map(rows -> new FileRows(rows.file(), new RoaringBitmap())).toList();
        int passCount = toIntExact(Math.ceilDiv(FileRows.count(wanted), MAX_ROWS_PER_PASS));
        for (int pass = 0; pass < passCount; pass++) {
            new Pass(scan, pass, passCount).run(wanted, candidates, found);
        }
        return found.stream().filter(rows -> !rows.positions().isEmpty()).toList();
    }

    /// Matches the rows whose digests fall to it.
    private static final class Pass
    {
        private final SnapshotScan scan;
        private final int number;
        private final int count;
        private final List<Expression.Reference> columns;
        private final List<ColumnStatistics> bounds;
        private final Multiset<HashCode> unmatched = HashMultiset.create();

        Pass(SnapshotScan scan, int number, int count)
        {
            this.scan = scan;
            this.number = number;
            this.count = count;
            List<Column> stored = scan.snapshot().definition().columns();
            this.columns = IntStream.range(0, stored.size()).mapToObj(column -> new Expression.Reference(FieldPath.of(column), stored.get(column).storageType())).toList();
            this.bounds = new ArrayList<>(Collections.nCopies(columns.size(), ColumnStatistics.EMPTY));
        }

        /// @param found for each of the candidates' files, the rows matched so far
        void run(List<FileRows> wanted, List<FileRows> candidates, List<FileRows> found)
        {
            wanted.forEach(rows -> read(rows, RowPredicate.TRUE, this::addWanted));
            RowPredicate filter = RowPredicate.and(IntStream.range(0, columns.size()).mapToObj(this::withinBounds).toList());
            Pruner pruner = new Pruner(scan.snapshot().definition(), filter);
            for (int file = 0; file < candidates.size() && !unmatched.isEmpty(); file++) {
                RoaringBitmap matches = found.get(file).positions();
                if (pruner.judge(candidates.get(file).file()) != Verdict.NONE) {
                    read(candidates.get(file), filter, batch -> match(batch, matches));
                }
            }
        }

        private void addWanted(ScanBatch batch)
        {
            RecordBatch rows = batch.load();
            RowDigests digests = new RowDigests(rows);
            IntStream.range(0, rows.rowCount()).mapToObj(digests::of).filter(digest -> Math.floorMod(digest.asInt(), count) == number).forEach(unmatched::add);
            for (int column = 0; column < columns.size(); column++) {
                DataType type = columns.get(column).type();
                bounds.set(column, bounds.get(column).merge(type, ColumnStatistics.of(type, rows.column(column))));
            }
        }

        private RowPredicate withinBounds(int position)
        {
            Expression.Reference column = columns.get(position);
            ColumnStatistics values = bounds.get(position);
            if (ValueOrder.of(column.type()).isEmpty() || values.min().boundValue().isEmpty() || values.max().boundValue().isEmpty()) {
                return RowPredicate.TRUE;
            }
            ValueRange range = ValueRange.between(values.min().boundValue().orElseThrow(), values.max().boundValue().orElseThrow());
            return new RowPredicate.Test(column, new ValueSet(column.type(), List.of(range), values.mayHaveNulls(), values.mayHaveNaN()));
        }

        private void match(ScanBatch batch, RoaringBitmap matches)
        {
            RowDigests digests = new RowDigests(batch.load());
            long[] positions = batch.rowPositions();
            for (int row = 0; row < positions.length; row++) {
                if (unmatched.remove(digests.of(row))) {
                    matches.add(toIntExact(positions[row]));
                }
            }
        }

        private void read(FileRows rows, RowPredicate filter, Consumer<ScanBatch> consumer)
        {
            try (OpenFile file = scan.open(rows.file())) {
                ScanRequest request = ScanRequest.of(Lists.transform(columns, file::rewrite)).withFilter(file.rewrite(filter)).withExclusions(new ChosenRows(rows.positions()));
                file.scan(request, RowRange.of(0, rows.file().rowCount())).forEach(consumer);
            }
            catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
