package io.qfc.format.segment;

import io.airlift.slice.Slice;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;

import static java.lang.Math.toIntExact;

/// Random access to the bytes of one file. It is used by one thread at a time.
public interface ByteSource
        extends Closeable
{
    /// How the file is called in error messages.
    String name();

    long length();

    /// Exactly `length` bytes, which the caller may keep but not change.
    Slice read(long offset, int length)
            throws IOException;

    /// Which reads are worth joining on this storage.
    default Coalescing coalescing()
    {
        return Coalescing.DISK;
    }

    @Override
    default void close()
            throws IOException
    {}

    /// A file in memory.
    static ByteSource of(String name, Slice bytes)
    {
        record InMemory(String name, Slice bytes)
                implements ByteSource
        {
            @Override
            public long length()
            {
                return bytes.length();
            }

            @Override
            public Slice read(long offset, int length)
            {
                return bytes.slice(toIntExact(offset), length);
            }
        }

        return new InMemory(name, bytes);
    }

    /// A local file, read by system call.
    static ByteSource open(Path path)
            throws IOException
    {
        return new LocalByteSource(path);
    }

    /// A local file, mapped into memory until the source is closed.
    static ByteSource map(Path path)
            throws IOException
    {
        return new MappedByteSource(path);
    }
}
