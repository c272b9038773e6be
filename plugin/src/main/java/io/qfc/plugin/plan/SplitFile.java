package io.qfc.plugin.plan;

import io.qfc.metastore.definition.FileSchema;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.DeletionVector;

import java.util.Optional;

import static io.airlift.slice.SizeOf.estimatedSizeOf;
import static io.airlift.slice.SizeOf.instanceSize;
import static io.airlift.slice.Slices.utf8Slice;
import static java.util.Objects.requireNonNull;

/// What a worker needs to know of a data file to read it.
///
/// @param name what identifies the file to its table, and with `sizeBytes` its content to caches
/// @param schema the file's [FileSchema] as JSON, unless it is the table's own
/// @param joinPass where keys repeat in the scan's dimensions, a file is read once for each choice among their rows
public record SplitFile(String name, String location, long sizeBytes, int footerBytes, long rowCount, Optional<String> schema, Optional<DeletionVector> deletionVector, int joinPass)
{
    private static final int INSTANCE_SIZE = instanceSize(SplitFile.class);

    public SplitFile
    {
        requireNonNull(name, "name is null");
        requireNonNull(location, "location is null");
        requireNonNull(schema, "schema is null");
        requireNonNull(deletionVector, "deletionVector is null");
    }

    public static SplitFile of(DataFile file, String location, TableDefinition table)
    {
        Optional<String> schema = file.schema().equals(table.fileSchema()) ? Optional.empty() : Optional.of(file.schema().toBytes().toStringUtf8());
        return new SplitFile(file.name(), location, file.sizeBytes(), file.footerBytes(), file.rowCount(), schema, file.deletionVector(), 0);
    }

    public SplitFile inJoinPass(int pass)
    {
        return new SplitFile(name, location, sizeBytes, footerBytes, rowCount, schema, deletionVector, pass);
    }

    public FileSchema fileSchema(TableDefinition table)
    {
        return schema.map(json -> FileSchema.fromBytes(utf8Slice(json))).orElseGet(table::fileSchema);
    }

    public long retainedBytes()
    {
        return INSTANCE_SIZE + estimatedSizeOf(name) + estimatedSizeOf(location) + estimatedSizeOf(schema.orElse("")) + estimatedSizeOf(deletionVector.map(DeletionVector::name).orElse(""));
    }
}
