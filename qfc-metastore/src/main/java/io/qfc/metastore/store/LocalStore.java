package io.qfc.metastore.store;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import org.jspecify.annotations.Nullable;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

/// A warehouse on a local or shared POSIX file system. A file is published by writing and syncing it
/// under a temporary name, hard-linking it to its own, which fails if that is taken, and syncing the directory.
public final class LocalStore
        implements Store
{
    private static final int WRITE_BUFFER_BYTES = 8 << 10;
    /// The JDK copies each write through a per-thread native buffer of the write's size.
    private static final int MAX_WRITE_BYTES = 256 << 10;
    private static final int MAX_READ_TRIES = 3;

    private final Path root;
    private final SystemCalls system;
    /// Directories whose own names, and those of their ancestors, this process has synced.
    private final Cache<Path, Boolean> durableDirectories = CacheBuilder.newBuilder().maximumSize(10_000).build();

    /// The calls that fail in ways of their own on some file systems, which tests imitate.
    interface SystemCalls
    {
        default byte[] readAllBytes(Path file)
                throws IOException
        {
            return Files.readAllBytes(file);
        }

        default void createLink(Path link, Path existing)
                throws IOException
        {
            Files.createLink(link, existing);
        }
    }

    /// The directory is created by the first write.
    public LocalStore(Path root)
    {
        this(root, new SystemCalls() {});
    }

    LocalStore(Path root, SystemCalls system)
    {
        this.root = root.toAbsolutePath().normalize();
        this.system = requireNonNull(system, "system is null");
    }

    public Path resolve(String path)
    {
        Path file = root.resolve(path).normalize();
        checkArgument(file.startsWith(root), "%s is outside the warehouse", path);
        return file;
    }

    @Override
    public String location(String path)
    {
        return resolve(path).toString();
    }

    @Override
    public Optional<Slice> read(String path)
            throws IOException
    {
        Path file = resolve(path);
        // NFS fails with ESTALE when another machine replaces the file during the read, as happens to hints and expired
        // entries. Java shows that error only as a translated message, so every failure is tried again.
        for (int tries = 1; ; tries++) {
            try {
                return readOnce(file);
            }
            catch (IOException e) {
                if (tries == MAX_READ_TRIES) {
                    throw e;
                }
            }
        }
    }

    private Optional<Slice> readOnce(Path file)
            throws IOException
    {
        try {
            long size = Files.size(file);
            if (size > MAX_READ_BYTES) {
                throw new IOException("its %s bytes are past the limit of %s".formatted(size, MAX_READ_BYTES));
            }
            return Optional.of(Slices.wrappedBuffer(system.readAllBytes(file)));
        }
        catch (NoSuchFileException _) {
            return Optional.empty();
        }
    }

    @Override
    public boolean exists(String path)
            throws IOException
    {
        // Files.exists would also answer false when it cannot tell
        try {
            return Files.readAttributes(resolve(path), BasicFileAttributes.class).isRegularFile();
        }
        catch (NoSuchFileException _) {
            return false;
        }
    }

    @Override
    public boolean createIfAbsent(String path, Slice content)
            throws IOException
    {
        Path file = resolve(path);
        Path temporary = temporaryBeside(file);
        try (FileChannel channel = open(temporary)) {
            writeFully(channel, content.toByteBuffer());
            channel.force(true);
        }
        catch (IOException e) {
            deleteTemporary(temporary);
            throw new NothingWrittenException(e.getMessage(), e, false);
        }
        try {
            system.createLink(file, temporary);
        }
        catch (FileAlreadyExistsException _) {
            return false;
        }
        catch (IOException | UnsupportedOperationException e) {
            // On a shared disk the link may have been made, or be on its way. It can no longer be made once its source has gone.
            Files.deleteIfExists(temporary);
            if (exists(path)) {
                return false;
            }
            if (e instanceof NoSuchFileException) {
                throw new NothingWrittenException("a concurrent clean-up deleted the temporary file", e, true);
            }
            throw new NothingWrittenException("the disk refused a hard link, which a warehouse needs for every commit", e, false);
        }
        finally {
            deleteTemporary(temporary);
        }
        syncDirectory(parentOf(file));
        return true;
    }

    @Override
    public OutputStream create(String path)
            throws IOException
    {
        Path file = resolve(path);
        return new BufferedOutputStream(new DurableOutput(open(file), parentOf(file)), WRITE_BUFFER_BYTES);
    }

    @Override
    public void overwrite(String path, Slice content)
            throws IOException
    {
        Path file = resolve(path);
        Path temporary = temporaryBeside(file);
        try {
            try (FileChannel channel = open(temporary)) {
                writeFully(channel, content.toByteBuffer());
            }
            Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
        }
        catch (IOException e) {
            deleteTemporary(temporary);
            throw e;
        }
    }

    @Override
    public void sync(String path)
            throws IOException
    {
        syncDirectory(parentOf(resolve(path)));
    }

    @Override
    public List<Listed> list(String directory)
            throws IOException
    {
        Path start = resolve(directory);
        // The JDK reports a path below a regular file as missing, which would pass for an empty directory
        for (Path path = start; path != null && !Files.isDirectory(path); path = path.getParent()) {
            if (Files.isRegularFile(path)) {
                throw new IOException(path + " is a file, not a directory");
            }
        }
        List<Listed> files = new ArrayList<>();
        Files.walkFileTree(start, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new TolerantVisitor()
        {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
            {
                files.add(new Listed(root.relativize(file).toString().replace(file.getFileSystem().getSeparator(), "/"), attributes.size(), attributes.lastModifiedTime().toInstant()));
                return FileVisitResult.CONTINUE;
            }
        });
        return files;
    }

    @Override
    public void delete(String path)
            throws IOException
    {
        Files.deleteIfExists(resolve(path));
    }

    @Override
    public void deleteDirectory(String directory)
            throws IOException
    {
        Files.walkFileTree(resolve(directory), new TolerantVisitor()
        {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
                    throws IOException
            {
                Files.deleteIfExists(file);
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult postVisitDirectory(Path emptied, @Nullable IOException failure)
                    throws IOException
            {
                durableDirectories.invalidate(emptied);
                Files.deleteIfExists(emptied);
                return FileVisitResult.CONTINUE;
            }
        });
    }

    @Override
    public OptionalLong freeBytes()
            throws IOException
    {
        return OptionalLong.of(Files.getFileStore(root).getUsableSpace());
    }

    private FileChannel open(Path file)
            throws IOException
    {
        Path directory = parentOf(file);
        if (durableDirectories.getIfPresent(directory) == null || !Files.isDirectory(directory)) {
            createDurably(directory);
        }
        return FileChannel.open(file, CREATE_NEW, WRITE);
    }

    /// Within the warehouse even an existing directory is synced, since its creator may not have got that far.
    private void createDurably(Path directory)
            throws IOException
    {
        if (Files.isDirectory(directory) && (root.startsWith(directory) || durableDirectories.getIfPresent(directory) != null)) {
            return;
        }
        createDurably(parentOf(directory));
        Files.createDirectories(directory);
        syncDirectory(parentOf(directory));
        durableDirectories.put(directory, true);
    }

    private static Path temporaryBeside(Path file)
    {
        return file.resolveSibling(GeneratedName.next(InstantSource.system()) + ".tmp");
    }

    private static void deleteTemporary(Path temporary)
    {
        try {
            Files.deleteIfExists(temporary);
        }
        catch (IOException _) {
            // It is an orphan now, and must not change the outcome of the write
        }
    }

    private static Path parentOf(Path path)
    {
        return requireNonNull(path.getParent(), "path has no parent");
    }

    private static void syncDirectory(Path directory)
            throws IOException
    {
        try (FileChannel channel = FileChannel.open(directory, READ)) {
            channel.force(true);
        }
    }

    private static void writeFully(FileChannel channel, ByteBuffer bytes)
            throws IOException
    {
        while (bytes.hasRemaining()) {
            int written = channel.write(bytes.slice(bytes.position(), Math.min(bytes.remaining(), MAX_WRITE_BYTES)));
            bytes.position(bytes.position() + written);
        }
    }

    /// Skips files that vanish during the walk.
    private static class TolerantVisitor
            extends SimpleFileVisitor<Path>
    {
        @Override
        public FileVisitResult visitFileFailed(Path file, IOException failure)
                throws IOException
        {
            if (failure instanceof NoSuchFileException) {
                return FileVisitResult.CONTINUE;
            }
            throw failure;
        }
    }

    private static final class DurableOutput
            extends OutputStream
    {
        private final FileChannel channel;
        private final Path directory;
        private boolean closed;

        DurableOutput(FileChannel channel, Path directory)
        {
            this.channel = channel;
            this.directory = directory;
        }

        @Override
        public void write(int value)
                throws IOException
        {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length)
                throws IOException
        {
            writeFully(channel, ByteBuffer.wrap(bytes, offset, length));
        }

        @Override
        public void close()
                throws IOException
        {
            if (closed) {
                return;
            }
            closed = true;
            try (channel) {
                channel.force(true);
            }
            syncDirectory(directory);
        }
    }
}
