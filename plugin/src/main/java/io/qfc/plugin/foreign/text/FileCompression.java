package io.qfc.plugin.foreign.text;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.google.common.collect.ImmutableList;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/// How a whole text file is compressed, as the end of its name says.
public enum FileCompression
{
    NONE(),
    GZIP(".gz", ".gzip"),
    ZSTD(".zst", ".zstd"),
    UNSUPPORTED(".bz2", ".xz", ".lz4", ".lzo", ".snappy", ".br", ".deflate", ".zip", ".7z");

    private static final int BUFFER_BYTES = 64 << 10;

    private final ImmutableList<String> extensions;

    FileCompression(String... extensions)
    {
        this.extensions = ImmutableList.copyOf(extensions);
    }

    public static FileCompression of(String fileName)
    {
        return Arrays.stream(values()).filter(compression -> compression.extensions.stream().anyMatch(fileName.toLowerCase(Locale.ROOT)::endsWith)).findFirst().orElse(NONE);
    }

    /// The name that the file had before it was compressed.
    public static String plainName(String fileName)
    {
        return of(fileName) == NONE ? fileName : fileName.substring(0, fileName.lastIndexOf('.'));
    }

    InputStream decompress(InputStream in)
            throws IOException
    {
        return switch (this) {
            case NONE -> in;
            case GZIP -> new GZIPInputStream(in, BUFFER_BYTES);
            case ZSTD -> new ZstdInputStreamNoFinalizer(in);
            case UNSUPPORTED -> throw new ZipException("only gzip and zstd can be read. Decompress it first");
        };
    }
}
