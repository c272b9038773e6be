package io.qfc.plugin.read;

import io.qfc.format.array.Scalar;
import io.qfc.format.container.FormatVersion;
import io.qfc.format.container.StoredRollup;
import io.qfc.format.expression.Expression;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.file.QfcFile;
import io.qfc.format.layout.RowRange;
import io.qfc.format.scan.FieldReaders;
import io.qfc.format.scan.FileScan;
import io.qfc.format.scan.RangeScan;
import io.qfc.format.scan.RowExclusions;
import io.qfc.format.scan.ScanRequest;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.segment.SegmentCache;
import io.qfc.format.segment.SegmentSource;
import io.qfc.metastore.definition.FileSchema;
import io.qfc.plugin.expression.CompiledAggregation;
import io.qfc.plugin.expression.FileExpressions;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.plan.SplitFile;
import io.qfc.plugin.rollup.BoundRollup;
import io.qfc.plugin.rollup.RollupQuery;
import io.qfc.plugin.rollup.RollupReader;
import io.qfc.plugin.storage.MeteredSource;
import org.roaringbitmap.IntConsumer;
import org.roaringbitmap.RoaringBitmap;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;

import static io.airlift.slice.Slices.utf8Slice;
import static io.qfc.format.bytes.CorruptDataException.corrupt;
import static io.qfc.metastore.definition.SqlTypeNames.sqlName;
import static java.lang.Math.toIntExact;

/// A data file of a table, open for one thread. It takes expressions over the table's fields, and
/// applies the table's pushed filter and the file's deletions to every scan.
public final class OpenFile
        implements Closeable
{
    private final TableScan tableScan;
    private final SplitFile file;
    private final Shared shared;
    private final MeteredSource source;
    private final SegmentSource segments;
    private final FileExpressions expressions;

    /// What the threads that read a file for one scan have in common.
    record Shared(QfcFile footer, FileScan scan, FileSchema schema, Supplier<RoaringBitmap> deletedRows) {}

    OpenFile(TableScan tableScan, SplitFile file, Shared shared, MeteredSource source, SegmentCache cache)
    {
        this.tableScan = tableScan;
        this.file = file;
        this.shared = shared;
        this.source = source;
        this.segments = shared.footer().segments(source, cache);
        this.expressions = new FileExpressions(tableScan.definition(), shared.schema());
    }

    public SplitFile file()
    {
        return file;
    }

    /// The scan in the file's pass of its joins.
    TableScan tableScan()
    {
        return tableScan;
    }

    public QfcFile footer()
    {
        return shared.footer();
    }

    public MeteredSource source()
    {
        return source;
    }

    /// Rewrites an expression over the table's fields for this file.
    public Expression rewrite(Expression expression)
    {
        Expression rewritten = expressions.rewrite(expression);
        rewritten.fields().forEach(this::checkType);
        return rewritten;
    }

    /// Rewrites a predicate over the table's fields for this file.
    public RowPredicate rewrite(RowPredicate predicate)
    {
        return predicate.substitute(this::rewrite);
    }

    /// Checksums cannot tell that a file is whole but another than the one that the table recorded.
    private void checkType(FieldPath path)
    {
        DataType recorded = shared.schema().columns().get(path.column()).type();
        // Version 1 does not store a limit on the length of text
        DataType stored = footer().version() == FormatVersion.V1 && recorded instanceof DataType.Utf8 ? DataType.Utf8.UNBOUNDED : recorded;
        if (path.column() >= footer().columnCount() || !footer().column(path.column()).storageType().equals(stored)) {
            throw corrupt("column %s is not of type %s, as the table recorded", path.column() + 1, sqlName(recorded)).in(file.location());
        }
    }

    /// A column of the table, or `$path`, as an expression over this file.
    public Expression column(QfcColumnHandle column)
    {
        if (column.equals(QfcColumnHandle.PATH)) {
            return new Expression.Literal(DataType.Utf8.UNBOUNDED, Scalar.of(utf8Slice(file.location())));
        }
        return rewrite(tableScan.compiler().compile(((QfcColumnHandle.FromFields) column).expression()));
    }

    public RangeScan scan(ScanRequest request, RowRange rows)
    {
        return shared.scan().scan(segments, request, rows);
    }

    /// Opens one of the file's rollups, which the planner has found to answer the aggregation.
    public RollupReader readRollup(long rollupId, CompiledAggregation aggregation)
            throws IOException
    {
        StoredRollup stored = footer().rollups().stream()
                .filter(rollup -> rollup.id() == rollupId)
                .findFirst()
                .orElseThrow(() -> corrupt("the file lacks rollup %016x, which the table recorded", rollupId).in(file.location()));
        BoundRollup declared = tableScan.rollups().stream().filter(rollup -> rollup.id() == rollupId).findFirst().orElseThrow();
        RollupQuery query = RollupQuery.of(declared, aggregation.recompile(tableScan.compiler()), tableScan.filter()).orElseThrow();
        return new RollupReader(query, shared.schema(), footer().readRollup(stored, segments));
    }

    /// A request for the live rows that pass the pushed filter.
    ///
    /// @param columns over this file's fields
    public ScanRequest request(List<Expression> columns)
    {
        return ScanRequest.of(columns).withFilter(rewrite(tableScan.filter())).withExclusions(deletions());
    }

    private RowExclusions deletions()
    {
        if (file.deletionVector().isEmpty()) {
            return RowExclusions.NONE;
        }
        RoaringBitmap deleted = shared.deletedRows().get();
        return (firstRow, mask) -> {
            int first = toIntExact(firstRow);
            deleted.forEachInRange(first, mask.length(), (IntConsumer) row -> mask.remove(row - first));
        };
    }

    /// Readers of this file's fields, for statistics and pruning. They know nothing of deletions.
    public FieldReaders readers()
    {
        return shared.scan().readers(segments);
    }

    /// See [FileScan#split].
    public List<RowRange> split(long targetRows)
    {
        return shared.scan().split(targetRows);
    }

    /// The memory of the file's deletions, once a scan has been started.
    public long deletionBytes()
    {
        return file.deletionVector().isEmpty() ? 0 : shared.deletedRows().get().getLongSizeInBytes();
    }

    @Override
    public void close()
            throws IOException
    {
        source.close();
    }
}
