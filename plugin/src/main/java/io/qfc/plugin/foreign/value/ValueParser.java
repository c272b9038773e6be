package io.qfc.plugin.foreign.value;

import io.trino.spi.block.BlockBuilder;

/// Appends the value that a text spells.
@FunctionalInterface
public interface ValueParser
{
    /// @throws BadValueException if the type cannot hold it
    void append(String text, BlockBuilder out);
}
