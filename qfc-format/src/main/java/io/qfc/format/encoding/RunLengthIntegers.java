package io.qfc.format.encoding;

import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.PrefixSums;
import io.qfc.format.array.RowMask;
import io.qfc.format.expression.LongRanges;
import io.qfc.format.expression.ValuePredicate;
import io.qfc.format.schema.DataType;

import java.util.Arrays;
import java.util.function.ObjIntConsumer;

import static java.util.Objects.checkFromIndexSize;

/// Reads the [RunLengthEncoding]. Predicates are tested once for each run.
final class RunLengthIntegers
        extends EncodedIntegers
{
    /// Shorter runs are written at this length and overwritten by the next, so that their length decides no branch.
    private static final int SHORT_RUN = 8;
    /// Runs of eight-byte values that are this long on average decode to codes.
    private static final int CODED_RUN = 8;

    private final Extents runs;
    private final EncodedIntegers values;

    RunLengthIntegers(DataType type, Extents runs, EncodedIntegers values)
    {
        super(type, runs.total());
        this.runs = runs;
        this.values = values;
    }

    @Override
    void read(int offset, int count, int[] target)
    {
        if (count == 0) {
            return;
        }
        int first = runs.partOf(offset);
        int runCount = runs.partOf(offset + count - 1) - first + 1;
        int[] runValues = values.borrowInts(first, runCount);
        int[] starts = runs.starts();
        int row = 0;
        for (int run = 0; run < runCount; run++) {
            int end = Math.min(starts[first + run + 1] - offset, count);
            if (end - row <= SHORT_RUN && row + SHORT_RUN <= count) {
                for (int i = 0; i < SHORT_RUN; i++) {
                    target[row + i] = runValues[run];
                }
            }
            else {
                Arrays.fill(target, row, end, runValues[run]);
            }
            row = end;
        }
    }

    @Override
    void read(int offset, int count, long[] target)
    {
        if (count == 0) {
            return;
        }
        int first = runs.partOf(offset);
        int runCount = runs.partOf(offset + count - 1) - first + 1;
        long[] runValues = values.borrowLongs(first, runCount);
        int[] starts = runs.starts();
        int row = 0;
        for (int run = 0; run < runCount; run++) {
            int end = Math.min(starts[first + run + 1] - offset, count);
            if (end - row <= SHORT_RUN && row + SHORT_RUN <= count) {
                for (int i = 0; i < SHORT_RUN; i++) {
                    target[row + i] = runValues[run];
                }
            }
            else {
                Arrays.fill(target, row, end, runValues[run]);
            }
            row = end;
        }
    }

    @Override
    ColumnArray decodeLongs(int offset, int count)
    {
        int first = runs.partOf(offset);
        int runCount = runs.partOf(offset + count - 1) - first + 1;
        if (count == 0 || runCount > count / CODED_RUN) {
            return super.decodeLongs(offset, count);
        }
        // A row's code is the number of runs that have ended before it; summing them takes no branch
        int[] starts = runs.starts();
        int[] codes = new int[count];
        for (int run = first + 1; run < first + runCount; run++) {
            codes[starts[run] - offset - 1]++;
        }
        PrefixSums.replace(codes, 0);
        return new DictionaryArray(codes, new LongArray(values.longs(first, runCount), null));
    }

    @Override
    long get(int row)
    {
        return values.get(runs.partOf(row));
    }

    @Override
    boolean isRun(int offset, int count)
    {
        return runs.starts()[runs.partOf(offset) + 1] >= offset + count;
    }

    @Override
    void refine(LongRanges ranges, int offset, RowMask mask)
    {
        refineRuns(offset, mask, (passing, first) -> values.refine(ranges, first, passing));
    }

    @Override
    public void refine(ValuePredicate predicate, int offset, RowMask mask)
    {
        checkFromIndexSize(offset, mask.length(), length());
        refineRuns(offset, mask, (passing, first) -> values.refine(predicate, first, passing));
    }

    private void refineRuns(int offset, RowMask mask, ObjIntConsumer<RowMask> refineValues)
    {
        if (mask.isEmpty()) {
            return;
        }
        int first = runs.partOf(offset);
        RowMask passing = RowMask.all(runs.partOf(offset + mask.length() - 1) - first + 1);
        refineValues.accept(passing, first);
        int[] starts = runs.starts();
        long[] rows = new long[mask.words().length];
        for (int run : passing.toRows()) {
            int from = Math.max(starts[first + run] - offset, 0);
            Bitmaps.setRange(rows, from, Math.min(starts[first + run + 1] - offset, mask.length()) - from);
        }
        mask.retain(rows);
    }

    @Override
    public String describe()
    {
        return EncodingId.RUN_LENGTH.describe(runs.sizes(), values);
    }

    @Override
    long partBytes()
    {
        return runs.retainedBytes() + values.retainedBytes();
    }
}
