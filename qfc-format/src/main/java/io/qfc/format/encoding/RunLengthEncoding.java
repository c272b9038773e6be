package io.qfc.format.encoding;

import io.qfc.format.schema.DataType;

import java.util.Arrays;
import java.util.Optional;

import static io.qfc.format.bytes.CorruptDataException.corrupt;

/// Runs of equal numbers: `uvar runCount | extents of the runs | array values[runCount]`.
/// Runs of strings are stored as a dictionary whose codes run.
final class RunLengthEncoding
        extends StandardEncoding
{
    private static final double NANOS_PER_RUN = 6;

    RunLengthEncoding()
    {
        super(EncodingId.RUN_LENGTH);
    }

    @Override
    public boolean supports(DataType type)
    {
        return isInteger(type);
    }

    @Override
    public EncodedArray open(StoredArray stored)
    {
        int runCount = stored.body().readCount("the number of runs", stored.length());
        Extents runs = Extents.open(stored, runCount);
        if (runs.total() != stored.length()) {
            throw corrupt("runs cover %s rows, not %s", runs.total(), stored.length());
        }
        return new RunLengthIntegers(stored.type(), runs, stored.openIntegers(stored.type(), runCount));
    }

    @Override
    public Optional<Proposal> propose(EncodingInput input)
    {
        if (!input.isCompressible() || input.hasNulls()) {
            return Optional.empty();
        }
        long[] values = input.integers();
        long sampledChanges = Arrays.stream(input.sampleRows()).filter(row -> row > 0 && values[row] != values[row - 1]).count();
        if (!couldWin(input, (double) sampledChanges / input.sampleRows().length * values.length)) {
            return Optional.empty();
        }

        int[] starts = new int[values.length + 1];
        int runCount = 1;
        for (int row = 1; row < values.length; row++) {
            long difference = values[row] ^ values[row - 1];
            starts[runCount] = row;
            runCount += (int) ((difference | -difference) >>> 63);
        }
        starts[runCount] = values.length;
        if (!couldWin(input, runCount)) {
            return Optional.empty();
        }
        return Optional.of(Proposal.ofVarint(runCount, NANOS_PER_RUN * runCount)
                .then(Extents.plan(input, Arrays.copyOf(starts, runCount + 1)))
                .then(input.planChild(input.type(), input.values().take(Arrays.copyOf(starts, runCount)))));
    }

    private static boolean couldWin(EncodingInput input, double runCount)
    {
        return runCount <= 0.6 * input.length() && input.couldWin(runCount / 4, NANOS_PER_RUN * runCount);
    }
}
