package io.qfc.metastore.manifest;

import io.airlift.slice.Slices;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.metastore.store.GeneratedName;

import java.time.InstantSource;
import java.util.HexFormat;

import static com.google.common.base.Preconditions.checkArgument;

/// The generated files of a table. A name is relative to the table's directory.
enum FileKind
{
    DATA("data/", ".qfc"),
    DELETION_VECTOR("deletes/", ".qfd"),
    MANIFEST("manifests/", ".qfm"),
    /// No snapshot refers to one. It lies among the manifests because every release looks for orphans there.
    WRITE_RESULT("manifests/", ".qfr");

    private final String prefix;
    private final String suffix;

    FileKind(String prefix, String suffix)
    {
        this.prefix = prefix;
        this.suffix = suffix;
    }

    String newName(InstantSource clock)
    {
        return prefix + GeneratedName.next(clock) + suffix;
    }

    /// Keeps a stored name from leading anywhere else.
    String checkName(String name)
    {
        checkArgument(name.startsWith(prefix) && name.endsWith(suffix) && GeneratedName.isValid(stem(name)), "a file in %s has a name that was not generated", prefix);
        return name;
    }

    /// `16 bytes`: the digits of the name.
    void write(String name, ByteWriter out)
    {
        out.writeSlice(Slices.wrappedBuffer(HexFormat.of().parseHex(stem(name))));
    }

    String read(ByteReader in)
    {
        return prefix + HexFormat.of().formatHex(in.readSlice(16).getBytes()) + suffix;
    }

    private String stem(String name)
    {
        return name.substring(prefix.length(), name.length() - suffix.length());
    }
}
