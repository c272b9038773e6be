package io.qfc.format.encoding;

import static io.airlift.slice.SizeOf.sizeOf;

/// Working buffers that are reused between calls. Each is at least as long as asked, with arbitrary content.
final class Scratch
{
    private byte[] bytes = {};
    private int[] ints = {};
    private long[] longs = {};

    byte[] bytes(int length)
    {
        if (bytes.length < length) {
            bytes = new byte[withHeadroom(length)];
        }
        return bytes;
    }

    int[] ints(int length)
    {
        if (ints.length < length) {
            ints = new int[withHeadroom(length)];
        }
        return ints;
    }

    long[] longs(int length)
    {
        if (longs.length < length) {
            longs = new long[withHeadroom(length)];
        }
        return longs;
    }

    private static int withHeadroom(int length)
    {
        return length + length / 16;
    }

    long retainedBytes()
    {
        return sizeOf(bytes) + sizeOf(ints) + sizeOf(longs);
    }
}
