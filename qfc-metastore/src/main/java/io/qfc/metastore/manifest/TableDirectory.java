package io.qfc.metastore.manifest;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.bytes.CorruptDataException;
import io.qfc.metastore.codec.Frames;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.store.Store;
import io.qfc.metastore.store.Warehouse;
import org.roaringbitmap.RoaringBitmap;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.collect.ImmutableSet.toImmutableSet;

/// The files of one table, by their table-relative names. It is all that a worker needs, and reads the log only to explain a failure.
public final class TableDirectory
{
    public static final String TABLES = "tables";
    private static final String DELETION_VECTOR_MAGIC = "QFD1";
    /// Past this many new files, one listing is taken to be cheaper than a request for each.
    private static final int MAX_PROBED_FILES = 64;

    private final Warehouse warehouse;
    private final TableId id;
    private final Removals removals;
    private final OptionalLong snapshotVersion;

    /// Knows whether a drop or an expiry accounts for a failure to read a file of a snapshot.
    public interface Removals
    {
        Optional<MetastoreException.Removed> explain(long version, Exception failure);
    }

    public TableDirectory(Warehouse warehouse, TableId id, Removals removals)
    {
        this(warehouse, id, removals, OptionalLong.empty());
    }

    private TableDirectory(Warehouse warehouse, TableId id, Removals removals, OptionalLong snapshotVersion)
    {
        this.warehouse = warehouse;
        this.id = id;
        this.removals = removals;
        this.snapshotVersion = snapshotVersion;
    }

    /// This directory for the reader of one snapshot, to whom it can say why a file has gone.
    public TableDirectory forSnapshot(long version)
    {
        return new TableDirectory(warehouse, id, removals, OptionalLong.of(version));
    }

    /// Call this when a file cannot be read, and report `failure` if it returns.
    ///
    /// @throws MetastoreException.Removed if this directory is [for a snapshot][#forSnapshot] whose files were deleted on purpose
    public void checkNotRemoved(Exception failure)
    {
        if (snapshotVersion.isPresent()) {
            removals.explain(snapshotVersion.orElseThrow(), failure).ifPresent(removed -> {
                throw removed;
            });
        }
    }

    Slice read(String name)
    {
        try {
            return warehouse.read(path(name));
        }
        catch (MetastoreException e) {
            checkNotRemoved(e);
            throw e;
        }
    }

    public Warehouse warehouse()
    {
        return warehouse;
    }

    public TableId id()
    {
        return id;
    }

    /// The directory's path in the [Store].
    public String path()
    {
        return TABLES + "/" + id;
    }

    /// A file's path in the [Store].
    public String path(String name)
    {
        return path() + "/" + name;
    }

    /// Where a file is, for messages and for opening it.
    public String location(String name)
    {
        return warehouse.store().location(path(name));
    }

    /// The size of everything in the directory, which is listed for this.
    public long storedBytes()
    {
        return bytesBelow(path());
    }

    /// The same of the data files alone, whether or not a snapshot has them.
    public long storedDataBytes()
    {
        return bytesBelow(path("data"));
    }

    private long bytesBelow(String directory)
    {
        return warehouse.list(directory).stream().mapToLong(Store.Listed::sizeBytes).sum();
    }

    /// A name that no other file ever has. Take it just before writing the file, since it records the time.
    public String newDataFileName()
    {
        return FileKind.DATA.newName(warehouse.clock());
    }

    /// Refuses to let a commit adopt files that a clean-up has deleted.
    public void checkPresent(List<DataFile> files)
    {
        Predicate<String> exists = warehouse::exists;
        if (files.size() > MAX_PROBED_FILES) {
            exists = warehouse.list(path("data")).stream().map(Store.Listed::path).collect(toImmutableSet())::contains;
        }
        for (DataFile file : files) {
            if (!exists.test(path(file.name()))) {
                throw new MetastoreException.Conflict("File %s was deleted before it could be committed", location(file.name()));
            }
        }
    }

    /// The positions of the deleted rows, which the caller owns.
    public RoaringBitmap readDeletedRows(DeletionVector vector)
    {
        String path = path(vector.name());
        Slice bytes = read(vector.name());
        return warehouse.parse(path, () -> {
            RoaringBitmap rows = parseBitmap(Frames.unframe(DELETION_VECTOR_MAGIC, bytes, vector.checksum()));
            checkArgument(rows.getLongCardinality() == vector.cardinality(), "it holds %s rows instead of %s", rows.getLongCardinality(), vector.cardinality());
            return rows;
        });
    }

    private static RoaringBitmap parseBitmap(Slice bytes)
    {
        RoaringBitmap rows = new RoaringBitmap();
        try {
            rows.deserialize(bytes.toByteBuffer());
        }
        catch (IOException | RuntimeException e) {
            // The library reports damage with all kinds of exceptions
            throw new CorruptDataException("it holds no valid bitmap", e);
        }
        return rows;
    }

    /// May change how `rows` holds its values.
    public DeletionVector writeDeletedRows(RoaringBitmap rows)
    {
        rows.runOptimize();
        byte[] body = new byte[rows.serializedSizeInBytes()];
        rows.serialize(ByteBuffer.wrap(body));
        Slice bytes = Frames.frame(DELETION_VECTOR_MAGIC, Slices.wrappedBuffer(body));
        String name = FileKind.DELETION_VECTOR.newName(warehouse.clock());
        warehouse.write(path(name), bytes);
        return new DeletionVector(name, rows.getLongCardinality(), Frames.checksumOf(bytes));
    }

    /// Deletes files that no commit has adopted or ever will. Those that cannot be deleted are left as orphans.
    public void discard(Collection<String> names)
    {
        Warehouse.bestEffort(() -> warehouse.deleteAll(names.stream().map(this::path).toList()));
    }
}
