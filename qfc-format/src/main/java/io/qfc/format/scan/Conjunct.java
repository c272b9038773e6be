package io.qfc.format.scan;

import io.qfc.format.array.RowMask;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.Verdict;
import io.qfc.format.layout.LayoutReader;
import io.qfc.format.layout.RowRange;
import io.qfc.format.schema.PhysicalType;

import java.util.List;

/// One condition of a scan, with what it has been seen to cost and to drop.
final class Conjunct
{
    /// Trino's own thresholds for dynamic filters are 70% after 2,047 rows. Dropping a row here also
    /// saves decoding it, but makes its neighbours dearer to decode.
    private static final double MAX_USEFUL_PASS_RATE = 0.7;
    private static final long ROWS_TO_JUDGE = 32_768;

    private final SplitPredicate predicate;
    private final List<LayoutReader> readers;
    private final Enforcement enforcement;
    private long rowsIn;
    private long rowsOut;
    private long rowsSpanned;
    private long nanos;

    Conjunct(RowPredicate predicate, FieldReaders fields, Enforcement enforcement)
    {
        this.predicate = SplitPredicate.of(predicate, fields);
        this.readers = predicate.fields().stream().map(fields::get).toList();
        this.enforcement = enforcement;
    }

    List<LayoutReader> readers()
    {
        return readers;
    }

    Verdict prune(RowRange rows)
    {
        return predicate.prune(rows);
    }

    boolean testsRows()
    {
        return switch (enforcement) {
            case EXACT -> true;
            case WHILE_SELECTIVE -> rowsIn < ROWS_TO_JUDGE || rowsOut <= rowsIn * MAX_USEFUL_PASS_RATE;
            case PRUNE_ONLY -> false;
        };
    }

    void filter(long firstRow, RowMask mask)
    {
        rowsIn += mask.count();
        rowsSpanned += mask.length();
        long start = System.nanoTime();
        predicate.filter(firstRow, mask);
        nanos += System.nanoTime() - start;
        rowsOut += mask.count();
    }

    /// The time spent for each row dropped; the lowest goes first. A conjunct that has seen few rows
    /// is charged by the span that it covered, so one unlucky start does not fix the order for good.
    double rank()
    {
        if (rowsIn == 0) {
            return readers.stream().anyMatch(reader -> reader.type().physicalType() == PhysicalType.BINARY) ? Double.MIN_VALUE : 0;
        }
        double dropRate = (rowsIn - rowsOut + 1.0) / (rowsIn + 2.0);
        return nanos / Math.sqrt((double) rowsIn * rowsSpanned) / dropRate;
    }
}
