package io.qfc.plugin.foreign.text;

import io.qfc.format.segment.ByteSource;

/// The bytes of some whole records.
///
/// @param firstLine the number of the line at `start`, counted from 1
public record TextRange(long start, long end, long firstLine)
{
    static TextRange all(ByteSource file)
    {
        return new TextRange(0, file.length(), 1);
    }
}
