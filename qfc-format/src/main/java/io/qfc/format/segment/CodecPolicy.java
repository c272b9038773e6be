package io.qfc.format.segment;

import io.airlift.slice.Slice;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

/// Applies a codec where it pays.
///
/// @param level for [Codec#ZSTD] alone
/// @param minimumSaving the share of its size that input must lose to be worth decompressing on every read
public record CodecPolicy(Codec codec, int level, double minimumSaving)
{
    public static final CodecPolicy NONE = of(Codec.NONE);

    private static final int MINIMUM_BYTES = 128;
    private static final int SAMPLE_BYTES = 16 << 10;

    public CodecPolicy
    {
        requireNonNull(codec, "codec is null");
        checkArgument(minimumSaving >= 0 && minimumSaving < 1, "minimumSaving must be from 0 to below 1, but is %s", minimumSaving);
    }

    /// Uses `codec` whenever it saves anything.
    public static CodecPolicy of(Codec codec)
    {
        return new CodecPolicy(codec, 3, 0);
    }

    public Stored apply(Slice input)
    {
        if (codec != Codec.NONE && input.length() >= MINIMUM_BYTES && isPromising(input)) {
            Slice compressed = codec.compress(input, level);
            if (compressed.length() < input.length() * (1 - minimumSaving)) {
                return new Stored(codec, compressed.copy());
            }
        }
        return new Stored(Codec.NONE, input);
    }

    /// Most encoded data does not compress, which a sample shows. A sample compresses worse than
    /// the whole, so it is held to half the saving.
    private boolean isPromising(Slice input)
    {
        if (input.length() < 2 * SAMPLE_BYTES) {
            return true;
        }
        Slice sample = input.slice((input.length() - SAMPLE_BYTES) / 2, SAMPLE_BYTES);
        return minimumSaving == 0 || codec.compress(sample, 1).length() < SAMPLE_BYTES * (1 - minimumSaving / 2);
    }

    public record Stored(Codec codec, Slice bytes) {}
}
