package io.qfc.plugin.storage;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.metastore.store.Parallel;
import io.qfc.metastore.store.Store;
import io.trino.filesystem.FileEntry;
import io.trino.filesystem.FileIterator;
import io.trino.filesystem.FileMayHaveAlreadyExistedException;
import io.trino.filesystem.Location;
import io.trino.filesystem.TrinoFileSystem;
import io.trino.memory.context.AggregatedMemoryContext;

import java.io.FileNotFoundException;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;

import static io.trino.memory.context.AggregatedMemoryContext.newSimpleAggregatedMemoryContext;
import static java.util.Objects.requireNonNull;

/// A warehouse on one of Trino's object-store file systems, where a conditional put is what commits.
/// Data files are written without the metastore in between, so their streams turn unchecked failures into checked ones.
public final class ObjectStore
        implements Store
{
    /// Trino's file system for Azure deletes a batch one file after the other.
    private static final Set<String> SCHEMES_WITHOUT_BATCHES = Set.of("abfs", "abfss", "wasb", "wasbs");

    private final TrinoFileSystem fileSystem;
    private final Location root;

    public ObjectStore(TrinoFileSystem fileSystem, Location root)
    {
        this.fileSystem = requireNonNull(fileSystem, "fileSystem is null");
        this.root = requireNonNull(root, "root is null");
    }

    @Override
    public String location(String path)
    {
        return root.appendPath(path).toString();
    }

    /// One request on S3, since it does not ask for the length first.
    @Override
    public Optional<Slice> read(String path)
            throws IOException
    {
        try {
            return ClientCalls.call(() -> readOnce(path));
        }
        catch (IOException _) {
            // GCS and Azure look a file up and then read that version of it, which fails for good if it has been replaced or
            // deleted in between. That happens to a log entry as it expires, and a second read finds what is there now.
            return ClientCalls.call(() -> readOnce(path));
        }
    }

    private Optional<Slice> readOnce(String path)
            throws IOException
    {
        try (InputStream input = fileSystem.newInputFile(root.appendPath(path)).newStream()) {
            byte[] content = input.readNBytes(MAX_READ_BYTES + 1);
            if (content.length > MAX_READ_BYTES) {
                throw new IOException("it is larger than the limit of %s bytes".formatted(MAX_READ_BYTES));
            }
            return Optional.of(Slices.wrappedBuffer(content));
        }
        catch (FileNotFoundException _) {
            return Optional.empty();
        }
    }

    @Override
    public boolean exists(String path)
            throws IOException
    {
        return ClientCalls.call(() -> fileSystem.newInputFile(root.appendPath(path)).exists());
    }

    @Override
    public boolean createIfAbsent(String path, Slice content)
            throws IOException
    {
        try {
            ClientCalls.run(() -> fileSystem.newOutputFile(root.appendPath(path)).createExclusive(content.getBytes()));
            return true;
        }
        catch (FileAlreadyExistsException | FileMayHaveAlreadyExistedException _) {
            return false;
        }
        catch (IOException failure) {
            Optional<NothingWrittenException> refusal = S3Refusals.find(failure);
            if (refusal.isPresent()) {
                throw refusal.orElseThrow();
            }
            // A lost race or a lost reply can look like any error. If the name is taken, the caller reads back who took it.
            try {
                if (exists(path)) {
                    return false;
                }
            }
            catch (IOException e) {
                failure.addSuppressed(e);
            }
            throw failure;
        }
    }

    @Override
    public Upload create(String path)
            throws IOException
    {
        AggregatedMemoryContext memory = newSimpleAggregatedMemoryContext();
        return new Upload(ClientCalls.call(() -> fileSystem.newOutputFile(root.appendPath(path)).create(memory)), memory);
    }

    @Override
    public void overwrite(String path, Slice content)
            throws IOException
    {
        fileSystem.newOutputFile(root.appendPath(path)).createOrOverwrite(content.getBytes());
    }

    @Override
    public List<Listed> list(String directory)
            throws IOException
    {
        Location location = root.appendPath(directory);
        List<Listed> listed = new ArrayList<>();
        for (FileIterator files = fileSystem.listFiles(location); files.hasNext(); ) {
            FileEntry file = files.next();
            listed.add(new Listed(directory + file.location().path().substring(location.path().length()), file.length(), file.lastModified()));
        }
        return listed;
    }

    @Override
    public void delete(String path)
            throws IOException
    {
        ClientCalls.run(() -> fileSystem.deleteFile(root.appendPath(path)));
    }

    @Override
    public void deleteAll(Collection<String> paths)
            throws IOException
    {
        List<Location> locations = paths.stream().map(root::appendPath).toList();
        if (!SCHEMES_WITHOUT_BATCHES.contains(root.scheme().orElse(""))) {
            fileSystem.deleteFiles(locations);
            return;
        }
        try {
            Parallel.forEach(locations, this::deleteUnchecked);
        }
        catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    private void deleteUnchecked(Location location)
    {
        try {
            fileSystem.deleteFile(location);
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void deleteDirectory(String directory)
            throws IOException
    {
        fileSystem.deleteDirectory(root.appendPath(directory));
    }

    /// A stream that holds a part of the file in memory until it is sent.
    public static final class Upload
            extends FilterOutputStream
    {
        private final AggregatedMemoryContext memory;

        private Upload(OutputStream output, AggregatedMemoryContext memory)
        {
            super(output);
            this.memory = memory;
        }

        @Override
        public void write(byte[] bytes, int offset, int length)
                throws IOException
        {
            ClientCalls.run(() -> out.write(bytes, offset, length));
        }

        @Override
        public void write(int value)
                throws IOException
        {
            ClientCalls.run(() -> out.write(value));
        }

        @Override
        public void flush()
                throws IOException
        {
            ClientCalls.run(out::flush);
        }

        @Override
        public void close()
                throws IOException
        {
            ClientCalls.run(super::close);
        }

        public long retainedBytes()
        {
            return memory.getBytes();
        }
    }
}
