package io.qfc.metastore.manifest;

import com.google.common.collect.ImmutableList;
import io.airlift.slice.Slice;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.statistics.DistinctSketch;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/// Data files together with sketches of their distinct values: what a writer hands to a commit.
public record FileBatch(List<DataFile> files, Sketches sketches)
{
    public static final FileBatch EMPTY = new FileBatch(List.of(), Sketches.NONE);

    public FileBatch
    {
        files = ImmutableList.copyOf(files);
    }

    /// @param sketches by field id, for each of the file's fields that can have one; none if they are unknown
    public static FileBatch of(DataFile file, Map<Integer, DistinctSketch> sketches)
    {
        return new FileBatch(List.of(file.with(!sketches.isEmpty(), file.deletionVector())), new Sketches(sketches));
    }

    public static FileBatch merge(List<FileBatch> batches)
    {
        return new FileBatch(
                batches.stream().flatMap(batch -> batch.files().stream()).toList(),
                Sketches.union(batches.stream().map(FileBatch::sketches).toList()));
    }

    public long rowCount()
    {
        return files.stream().mapToLong(DataFile::liveRowCount).sum();
    }

    /// For sending to another process.
    public Slice toBytes()
    {
        ByteWriter out = new ByteWriter();
        out.writeBlob(FileListCodec.write(files, Optional.empty()));
        out.writeSlice(sketches.toBytes());
        return out.toSlice();
    }

    public static FileBatch fromBytes(Slice bytes)
    {
        ByteReader in = new ByteReader(bytes);
        return new FileBatch(FileListCodec.read(in.readBlob(), Optional.empty()), Sketches.fromBytes(in.readRest()));
    }
}
