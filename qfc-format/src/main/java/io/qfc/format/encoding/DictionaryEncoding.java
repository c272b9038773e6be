package io.qfc.format.encoding;

import io.qfc.format.array.IntArray;
import io.qfc.format.encoding.packing.Lanes;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;

import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/// Each distinct value once: `uvar entryCount | int32 array codes | array entries[entryCount]`.
/// An entry may be null only if the values are wide or byte strings.
final class DictionaryEncoding
        extends StandardEncoding
{
    /// Numbers are looked up on decoding. Strings are not, and their dictionary saves the engine work too.
    private static final double LOOKUP_NANOS_PER_ROW = 0.5;

    DictionaryEncoding()
    {
        super(EncodingId.DICTIONARY);
    }

    @Override
    public boolean supports(DataType type)
    {
        return isScalar(type);
    }

    @Override
    public EncodedArray open(StoredArray stored)
    {
        int entryCount = stored.body().readCount("the number of dictionary entries", stored.length());
        DictionaryCodes codes = new DictionaryCodes(stored.openIntegers(DataType.Primitive.INT32, stored.length()), entryCount);
        return isInteger(stored.type())
                ? new DictionaryIntegers(stored.type(), codes, stored.openIntegers(stored.type(), entryCount))
                : new DictionaryValues(codes, stored.openChild(stored.type(), entryCount));
    }

    @Override
    public Optional<Proposal> propose(EncodingInput input)
    {
        boolean text = input.type().physicalType() == PhysicalType.BINARY;
        int length = input.length();
        double nanos = text ? 0 : LOOKUP_NANOS_PER_ROW * length;
        if (!input.isCompressible() || (!text && input.hasNulls()) || !input.couldWin((double) length / Byte.SIZE, nanos)) {
            return Optional.empty();
        }
        // Entries are taken to cost as much each as the rows do in the best encoding so far.
        double distinct = estimateDistinct(input);
        double rowsSaved = 1 - distinct / length;
        if (rowsSaved < 1.0 / 3 || !input.couldWin((double) length * Lanes.width((long) distinct - 1) / Byte.SIZE / rowsSaved, nanos / rowsSaved)) {
            return Optional.empty();
        }

        DictionaryBuilder builder = DictionaryBuilder.of(input.type());
        int[] codes = builder.add(input.array());
        if (builder.size() > length - length / 8) {
            return Optional.empty();
        }
        return Optional.of(Proposal.ofVarint(builder.size(), nanos)
                .then(input.planChild(DataType.Primitive.INT32, new IntArray(codes, null)))
                .then(input.planChild(input.type(), builder.build(), Set.of(EncodingId.RUN_LENGTH))));
    }

    /// The lesser of two estimates: Chao's, from the values that a sample holds once and twice,
    /// and the number of runs, since sorted values seldom meet in a sample.
    private static double estimateDistinct(EncodingInput input)
    {
        int[] rows = input.sampleRows();
        DictionaryBuilder builder = DictionaryBuilder.of(input.type());
        int[] codes = builder.add(input.sample());
        if (rows.length == input.length()) {
            return builder.size();
        }
        int[] frequencies = new int[builder.size()];
        for (int code : codes) {
            frequencies[code]++;
        }
        double once = Arrays.stream(frequencies).filter(frequency -> frequency == 1).count();
        double twice = Arrays.stream(frequencies).filter(frequency -> frequency == 2).count();
        double estimate = builder.size() + once * (once - 1) / (2 * (twice + 1));
        if (isInteger(input.type())) {
            return estimate;
        }
        int[] previous = builder.add(input.array().take(Arrays.stream(rows).map(row -> Math.max(row - 1, 0)).toArray()));
        double changes = IntStream.range(0, rows.length).filter(i -> codes[i] != previous[i]).count();
        return Math.min(estimate, 1 + changes / rows.length * input.length());
    }
}
