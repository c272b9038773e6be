package io.qfc.format.segment;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdException;
import io.airlift.compress.v3.Compressor;
import io.airlift.compress.v3.MalformedInputException;
import io.airlift.compress.v3.lz4.Lz4JavaCompressor;
import io.airlift.compress.v3.lz4.Lz4JavaDecompressor;
import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.bytes.CorruptDataException;
import io.qfc.format.bytes.UnsupportedFormatException;

import static io.qfc.format.bytes.CorruptDataException.corrupt;
import static java.lang.Math.toIntExact;

/// General-purpose compression of a segment or footer.
public enum Codec
{
    NONE(0),
    /// One LZ4 block.
    LZ4(1),
    /// One Zstandard frame.
    ZSTD(2);

    private final int id;

    Codec(int id)
    {
        this.id = id;
    }

    /// The permanent id.
    public int id()
    {
        return id;
    }

    public static Codec fromId(int id)
    {
        for (Codec codec : values()) {
            if (codec.id == id) {
                return codec;
            }
        }
        throw UnsupportedFormatException.unknown("codec", id);
    }

    Slice compress(Slice input, int level)
    {
        return switch (this) {
            case NONE -> input;
            case LZ4 -> {
                Compressor compressor = new Lz4JavaCompressor();
                byte[] output = new byte[compressor.maxCompressedLength(input.length())];
                yield Slices.wrappedBuffer(output, 0, compressor.compress(input.byteArray(), input.byteArrayOffset(), input.length(), output, 0, output.length));
            }
            case ZSTD -> {
                byte[] output = new byte[toIntExact(Zstd.compressBound(input.length()))];
                yield Slices.wrappedBuffer(output, 0, toIntExact(Zstd.compressByteArray(output, 0, output.length, input.byteArray(), input.byteArrayOffset(), input.length(), level)));
            }
        };
    }

    /// @param length the size that the result must have; the caller has checked it against its limit
    public Slice decompress(Slice input, int length)
    {
        if (this == NONE) {
            checkLength(input.length(), length);
            return input;
        }
        byte[] output = new byte[length];
        try {
            long actual = this == LZ4
                    ? new Lz4JavaDecompressor().decompress(input.byteArray(), input.byteArrayOffset(), input.length(), output, 0, length)
                    : Zstd.decompressByteArray(output, 0, length, input.byteArray(), input.byteArrayOffset(), input.length());
            checkLength(actual, length);
        }
        catch (MalformedInputException | ZstdException e) {
            throw new CorruptDataException("%s data is damaged: %s".formatted(this, e.getMessage()), e);
        }
        return Slices.wrappedBuffer(output);
    }

    private static void checkLength(long actual, int expected)
    {
        if (actual != expected) {
            throw corrupt("%s bytes were stored where %s are recorded", actual, expected);
        }
    }
}
