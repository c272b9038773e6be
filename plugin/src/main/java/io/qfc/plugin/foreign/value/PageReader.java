package io.qfc.plugin.foreign.value;

import io.trino.spi.Page;
import org.jspecify.annotations.Nullable;

import java.io.Closeable;
import java.io.IOException;

/// Reads a part of one foreign file.
public interface PageReader
        extends Closeable
{
    /// Null at the end.
    @Nullable
    Page next()
            throws IOException;

    long retainedBytes();
}
