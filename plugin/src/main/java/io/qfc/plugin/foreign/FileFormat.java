package io.qfc.plugin.foreign;

import com.google.common.collect.ImmutableSet;
import io.qfc.plugin.foreign.text.FileCompression;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/// What `read_files` can read.
public enum FileFormat
{
    QFC("qfc"),
    PARQUET("parquet", "parq", "pq"),
    CSV("csv", "tsv", "tab"),
    JSON("json", "jsonl", "ndjson");

    private final ImmutableSet<String> extensions;

    FileFormat(String... extensions)
    {
        this.extensions = ImmutableSet.copyOf(extensions);
    }

    /// By one of its extensions.
    public static Optional<FileFormat> named(String name)
    {
        return Arrays.stream(values()).filter(format -> format.extensions.contains(name.toLowerCase(Locale.ROOT))).findFirst();
    }

    public static Optional<FileFormat> ofFile(String fileName)
    {
        String plain = FileCompression.plainName(fileName);
        return plain.contains(".") ? named(plain.substring(plain.lastIndexOf('.') + 1)).filter(format -> format != QFC || plain.equals(fileName)) : Optional.empty();
    }

    @Override
    public String toString()
    {
        return name().toLowerCase(Locale.ROOT);
    }
}
