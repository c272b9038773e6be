package io.qfc.format.segment;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;

import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/// Reads are copied to the heap, where decoders and Trino's blocks need them; mapping saves the
/// system call and the JDK's intermediate buffer.
final class MappedByteSource
        implements ByteSource
{
    private final Path path;
    private final Arena arena;
    private final MemorySegment mapping;

    MappedByteSource(Path path)
            throws IOException
    {
        this.path = path;
        // Shared, since a scan moves between threads; nothing is left to free if mapping fails
        this.arena = Arena.ofShared();
        try (FileChannel channel = FileChannel.open(path)) {
            this.mapping = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), arena);
        }
    }

    @Override
    public String name()
    {
        return path.toString();
    }

    @Override
    public long length()
    {
        return mapping.byteSize();
    }

    @Override
    public Slice read(long offset, int length)
            throws IOException
    {
        if (offset > mapping.byteSize() - length) {
            throw new EOFException("%s ends at %s bytes".formatted(path, mapping.byteSize()));
        }
        return Slices.wrappedBuffer(mapping.asSlice(offset, length).toArray(ValueLayout.JAVA_BYTE));
    }

    @Override
    public Coalescing coalescing()
    {
        return Coalescing.NONE;
    }

    @Override
    public void close()
    {
        if (arena.scope().isAlive()) {
            arena.close();
        }
    }
}
