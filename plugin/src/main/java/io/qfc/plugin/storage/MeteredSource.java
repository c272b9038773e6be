package io.qfc.plugin.storage;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.segment.ByteSource;
import io.qfc.format.segment.Coalescing;
import io.qfc.plugin.error.Failures;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.function.Consumer;

import static com.google.common.base.Preconditions.checkState;
import static io.qfc.format.bytes.CorruptDataException.corrupt;

/// A file of a known size that is opened at its first read, and whose reads are counted.
public final class MeteredSource
        implements ByteSource
{
    private final String name;
    private final long length;
    private final Coalescing coalescing;
    private final Failures.Work<ByteSource> opener;
    private final Consumer<IOException> onFailure;
    private @Nullable ByteSource opened;
    private boolean closed;
    private long requests;
    private long bytesRead;
    private long readNanos;

    MeteredSource(String name, long length, Coalescing coalescing, Failures.Work<ByteSource> opener, Consumer<IOException> onFailure)
    {
        this.name = name;
        this.length = length;
        this.coalescing = coalescing;
        this.opener = opener;
        this.onFailure = onFailure;
    }

    @Override
    public String name()
    {
        return name;
    }

    @Override
    public long length()
    {
        return length;
    }

    @Override
    public Coalescing coalescing()
    {
        return coalescing;
    }

    @Override
    public Slice read(long offset, int count)
            throws IOException
    {
        checkState(!closed, "%s is closed", name);
        try {
            return readMetered(offset, count);
        }
        catch (IOException e) {
            onFailure.accept(e);
            throw e;
        }
    }

    private Slice readMetered(long offset, int count)
            throws IOException
    {
        long start = System.nanoTime();
        if (opened == null) {
            opened = opener.call();
        }
        if (opened.length() != length) {
            throw corrupt("the file has %s bytes, but %s were written", opened.length(), length);
        }
        Slice bytes = count == 0 ? Slices.EMPTY_SLICE : opened.read(offset, count);
        requests++;
        bytesRead += count;
        readNanos += System.nanoTime() - start;
        return bytes;
    }

    public long requests()
    {
        return requests;
    }

    public long bytesRead()
    {
        return bytesRead;
    }

    public long readNanos()
    {
        return readNanos;
    }

    @Override
    public void close()
            throws IOException
    {
        closed = true;
        if (opened != null) {
            opened.close();
        }
    }
}
