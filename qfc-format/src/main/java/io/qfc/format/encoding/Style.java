package io.qfc.format.encoding;

import com.google.common.collect.ImmutableSet;

import java.util.Set;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

/// The family of cascades that a [Planner] chooses from. The last two leave work for zstd.
enum Style
{
    /// Every encoding, packed as tightly as it goes.
    PACKED(Set.of()),
    /// Text stays text and packed numbers keep within bytes, so that zstd sees repeats and skew.
    BYTE_ALIGNED(Set.of(EncodingId.FSST)),
    /// Values stay as they are, so that zstd sees repeated sequences of them.
    RAW(Set.of(EncodingId.FSST, EncodingId.BITPACKED, EncodingId.DICTIONARY, EncodingId.DELTA, EncodingId.RUN_LENGTH));

    private final ImmutableSet<Integer> excluded;

    Style(Set<EncodingId> excluded)
    {
        this.excluded = excluded.stream().map(EncodingId::value).collect(toImmutableSet());
    }

    /// The ids of the encodings that are left out.
    Set<Integer> excluded()
    {
        return excluded;
    }
}
