package io.qfc.format.layout;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.IntArray;
import io.qfc.format.encoding.ArrayEncoder;
import io.qfc.format.encoding.DictionaryBuilder;
import io.qfc.format.schema.DataType;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;

/// Takes chunks, and writes runs of them that repeat their values as one [DictionaryLayout] each.
/// A dictionary rolls over when it outgrows its bound; chunks that gain nothing are written flat.
final class DictionaryWriter
        implements LayoutWriter
{
    private static final int MAX_ENTRIES = 1 << 16;
    private static final int MAX_BYTES = 1 << 20;
    /// A smaller chunk does not start a dictionary: there is nothing after it, or its values are
    /// very large. Its own encoding may still be a dictionary.
    private static final int MIN_ROWS = ZonedLayout.ZONE_ROWS;
    private static final int MAX_CHUNKS_BETWEEN_TRIALS = 32;

    private final DataType type;
    private final WriteContext context;
    private final ArrayEncoder encoder;
    private final List<Layout> finished = new ArrayList<>();
    private @Nullable Run run;
    private int chunksBetweenTrials;
    private int chunksUntilTrial;

    DictionaryWriter(DataType type, WriteContext context)
    {
        this.type = type;
        this.context = context;
        this.encoder = context.newEncoder();
    }

    @Override
    public void write(ColumnArray chunk)
    {
        if (run != null && run.tryAdd(chunk)) {
            return;
        }
        finishRun();
        if (chunksUntilTrial > 0) {
            chunksUntilTrial--;
        }
        else if (chunk.length() >= MIN_ROWS) {
            Run trial = new Run();
            if (trial.tryAdd(chunk)) {
                run = trial;
                chunksBetweenTrials = 0;
                return;
            }
            // Trials cost a hash of every value, so they grow rarer while they fail
            chunksBetweenTrials = Math.min(2 * chunksBetweenTrials + 1, MAX_CHUNKS_BETWEEN_TRIALS);
            chunksUntilTrial = chunksBetweenTrials;
        }
        finished.add(FlatLayout.write(type, chunk, encoder, context.segments()));
    }

    private void finishRun()
    {
        if (run != null) {
            finished.add(run.finish());
            run = null;
        }
    }

    @Override
    public Layout finish()
    {
        finishRun();
        return ChunkedLayout.of(finished);
    }

    @Override
    public long retainedBytes()
    {
        return encoder.retainedBytes() + (run == null ? 0 : run.dictionary.retainedBytes());
    }

    private final class Run
    {
        private final DictionaryBuilder dictionary = DictionaryBuilder.of(type);
        private final LayoutWriter codes = new FlatChunksWriter(DictionaryLayout.CODE_TYPE, context);
        private int entriesInUse;

        /// Adds the chunk if at most half of its rows bring new entries and the dictionary stays in bounds.
        boolean tryAdd(ColumnArray chunk)
        {
            int[] chunkCodes = dictionary.add(chunk);
            if (dictionary.size() - entriesInUse > chunk.length() / 2 || dictionary.size() > MAX_ENTRIES || dictionary.valueBytes() > MAX_BYTES) {
                return false;
            }
            entriesInUse = dictionary.size();
            codes.write(new IntArray(chunkCodes, null));
            return true;
        }

        Layout finish()
        {
            Layout entries = FlatLayout.write(type, dictionary.build().slice(0, entriesInUse), context.newEncoder(), context.segments());
            Layout rowCodes = codes.finish();
            return Layout.of(DictionaryLayout.KIND, rowCodes.rowCount(), List.of(entries, rowCodes));
        }
    }
}
