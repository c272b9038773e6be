package io.qfc.format.compute.sort;

import io.qfc.format.array.RecordBatch;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/// Sorted rows in a part of a [SpillFile].
///
/// @param largestBatchBytes the size of the run's largest batch, which is the memory needed to read the run
record SpilledRun(long start, long end, long largestBatchBytes)
{
    /// Merges runs a batch at a time, without a comparison for each row. Of the last rows of the loaded batches, take
    /// the one that sorts first: no row that is still on disk sorts before it, so all rows up to it can be sorted and emitted.
    static void merge(List<SpilledRun> runs, SpillFile file, RowOrder order, BatchSink sink)
            throws IOException
    {
        List<Cursor> cursors = new ArrayList<>();
        for (SpilledRun run : runs) {
            cursors.add(new Cursor(file, run));
        }
        while (!cursors.isEmpty()) {
            RecordBatch boundary = cursors.stream()
                    .map(cursor -> cursor.loaded.batch())
                    .min((left, right) -> order.compare(left, left.rowCount() - 1, right, right.rowCount() - 1))
                    .orElseThrow();
            List<RecordBatch> ready = new ArrayList<>();
            for (Iterator<Cursor> iterator = cursors.iterator(); iterator.hasNext(); ) {
                Cursor cursor = iterator.next();
                RecordBatch batch = cursor.loaded.batch();
                int end = order.firstAfter(batch, cursor.row, boundary, boundary.rowCount() - 1);
                if (end > cursor.row) {
                    ready.add(batch.slice(cursor.row, end - cursor.row));
                }
                if (!cursor.moveTo(end)) {
                    iterator.remove();
                }
            }
            if (ready.size() == 1) {
                sink.accept(ready.getFirst());
            }
            else {
                SortBuffer.emitSorted(order, RecordBatch.concat(ready), sink);
            }
        }
    }

    private static final class Cursor
    {
        private final SpillFile file;
        private final SpilledRun run;
        private SpillFile.Stored loaded;
        private int row;

        Cursor(SpillFile file, SpilledRun run)
                throws IOException
        {
            this.file = file;
            this.run = run;
            this.loaded = file.read(run.start());
        }

        /// Returns false at the end of the run.
        boolean moveTo(int nextRow)
                throws IOException
        {
            row = nextRow;
            if (row == loaded.batch().rowCount() && loaded.end() < run.end()) {
                loaded = file.read(loaded.end());
                row = 0;
            }
            return row < loaded.batch().rowCount();
        }
    }
}
