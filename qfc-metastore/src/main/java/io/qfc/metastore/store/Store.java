package io.qfc.metastore.store;

import io.airlift.slice.Slice;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/// A warehouse's files. Paths are generated, relative to the warehouse and separated by `/`.
/// Implementations are thread-safe, and every call sees the effects of all calls that have returned, in any process.
/// The clients of some stores throw unchecked exceptions, so callers treat those as they treat an [IOException].
public interface Store
{
    /// The greatest size of a file that is read whole.
    int MAX_READ_BYTES = 256 << 20;

    /// Where `path` is, for messages and `$path`.
    String location(String path);

    /// The whole file, or empty if it certainly does not exist.
    Optional<Slice> read(String path)
            throws IOException;

    boolean exists(String path)
            throws IOException;

    /// Atomically and durably creates a file, unless the name is taken. No reader ever sees part of it.
    /// After an exception other than [NothingWrittenException], the file may exist or may yet appear.
    ///
    /// @return false if the name is taken, be it by an earlier try of this same call
    boolean createIfAbsent(String path, Slice content)
            throws IOException;

    /// Starts a file under a fresh name. It is durable once the stream has been closed.
    OutputStream create(String path)
            throws IOException;

    /// Replaces or creates a file so that its name is at no moment free. It need not be durable.
    void overwrite(String path, Slice content)
            throws IOException;

    /// Makes the name of a visible file durable. There is nothing to do where visible implies durable.
    default void sync(String path)
            throws IOException
    {}

    /// The files below `directory` at any depth, in any order; none if it does not exist.
    List<Listed> list(String directory)
            throws IOException;

    /// Does nothing if the file does not exist.
    void delete(String path)
            throws IOException;

    /// Deletes files in as few requests as the store allows. After a failure, any of them may remain.
    default void deleteAll(Collection<String> paths)
            throws IOException
    {
        for (String path : paths) {
            delete(path);
        }
    }

    default void deleteDirectory(String directory)
            throws IOException
    {
        deleteAll(list(directory).stream().map(Listed::path).toList());
    }

    /// The room that is left, if the store has a limit.
    default OptionalLong freeBytes()
            throws IOException
    {
        return OptionalLong.empty();
    }

    record Listed(String path, long sizeBytes, Instant modified) {}

    /// A failure after which the file is certain not to appear.
    final class NothingWrittenException
            extends IOException
    {
        private final boolean retryable;

        /// @param retryable whether the obstacle is a passing one, such as another writer's request for the same name
        public NothingWrittenException(@Nullable String message, Exception cause, boolean retryable)
        {
            super(message, cause);
            this.retryable = retryable;
        }

        public boolean isRetryable()
        {
            return retryable;
        }
    }
}
