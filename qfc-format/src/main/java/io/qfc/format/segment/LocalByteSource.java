package io.qfc.format.segment;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

final class LocalByteSource
        implements ByteSource
{
    private final Path path;
    private final FileChannel channel;
    private final long length;

    LocalByteSource(Path path)
            throws IOException
    {
        this.path = path;
        this.length = Files.size(path);
        this.channel = FileChannel.open(path);
    }

    @Override
    public String name()
    {
        return path.toString();
    }

    @Override
    public long length()
    {
        return length;
    }

    @Override
    public Slice read(long offset, int count)
            throws IOException
    {
        byte[] bytes = new byte[count];
        int filled = 0;
        while (filled < count) {
            // The JDK reads through a native buffer of the request's size, which each thread then keeps
            int read = channel.read(ByteBuffer.wrap(bytes, filled, Math.min(count - filled, 256 << 10)), offset + filled);
            if (read < 0) {
                throw new EOFException("%s ends at %s bytes".formatted(path, offset + filled));
            }
            filled += read;
        }
        return Slices.wrappedBuffer(bytes);
    }

    @Override
    public void close()
            throws IOException
    {
        channel.close();
    }
}
