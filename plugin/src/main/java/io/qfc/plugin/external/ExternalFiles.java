package io.qfc.plugin.external;

import com.google.inject.Inject;
import io.airlift.slice.Slice;
import io.qfc.format.file.FileVerifier;
import io.qfc.format.file.QfcFile;
import io.qfc.format.segment.ByteSource;
import io.qfc.format.segment.Coalescing;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.metastore.store.Store;
import io.qfc.plugin.foreign.FileFormat;
import io.qfc.plugin.foreign.ListedFile;
import io.qfc.plugin.storage.ByteSources;
import io.trino.spi.connector.ConnectorSession;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Gatherers;

import static java.util.Objects.requireNonNull;

/// Describes and copies outside qfc files, under the identity of the session.
final class ExternalFiles
{
    /// Hides the latency of an object store, and bounds the footers that are in memory at once.
    private static final int CONCURRENT_FOOTERS = 8;
    private static final int COPY_BYTES = 8 << 20;

    private final FileFinder finder;
    private final ByteSources sources;

    @Inject
    ExternalFiles(FileFinder finder, ByteSources sources)
    {
        this.finder = requireNonNull(finder, "finder is null");
        this.sources = requireNonNull(sources, "sources is null");
    }

    /// The files at `location`, of which there is at least one, in order of their names.
    List<ExternalFile> find(ConnectorSession session, @Nullable String location)
            throws IOException
    {
        return describe(session, finder.find(session, location, Optional.of(FileFormat.QFC)).files());
    }

    List<ExternalFile> describe(ConnectorSession session, List<ListedFile> files)
    {
        return files.stream().gather(Gatherers.mapConcurrent(CONCURRENT_FOOTERS, file -> describe(session, file.location(), file.sizeBytes()))).toList();
    }

    private ExternalFile describe(ConnectorSession session, String location, long sizeBytes)
    {
        try (ByteSource source = sources.open(session.getIdentity(), location, sizeBytes)) {
            return ExternalFile.of(QfcFile.open(source), false);
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// Copies the files that have rows into a table's directory, and gives the copies, by their new names, to
    /// `adopt`. If anything fails until that returns, they are deleted.
    ///
    /// Each copy is verified, since a table trusts its files' statistics; and it is the copy that is
    /// described, since the original may change meanwhile.
    <T> T copy(ConnectorSession session, List<ExternalFile> files, TableDirectory directory, Function<Map<String, ExternalFile>, T> adopt)
            throws IOException
    {
        List<String> names = new ArrayList<>();
        try {
            Map<String, ExternalFile> copies = new LinkedHashMap<>();
            for (ExternalFile file : files) {
                if (file.rowCount() > 0) {
                    names.add(directory.newDataFileName());
                    copies.put(names.getLast(), copy(session, file, directory.warehouse().store(), directory.path(names.getLast())));
                }
            }
            return adopt.apply(copies);
        }
        catch (IOException | RuntimeException e) {
            directory.discard(names);
            throw e;
        }
    }

    private ExternalFile copy(ConnectorSession session, ExternalFile file, Store store, String path)
            throws IOException
    {
        try (ByteSource original = sources.open(session.getIdentity(), file.location(), file.sizeBytes()); OutputStream output = store.create(path)) {
            for (long offset = 0; offset < file.sizeBytes(); offset += COPY_BYTES) {
                Slice bytes = original.read(offset, (int) Math.min(COPY_BYTES, file.sizeBytes() - offset));
                output.write(bytes.byteArray(), bytes.byteArrayOffset(), bytes.length());
            }
        }
        try (ByteSource copy = sources.open(session.getIdentity(), store.location(path), file.sizeBytes())) {
            return ExternalFile.of(FileVerifier.verify(new Renamed(file.location(), copy)), true);
        }
    }

    /// A fault in a copy is reported under the name that the user knows.
    private record Renamed(String name, ByteSource source)
            implements ByteSource
    {
        @Override
        public long length()
        {
            return source.length();
        }

        @Override
        public Slice read(long offset, int length)
                throws IOException
        {
            return source.read(offset, length);
        }

        @Override
        public Coalescing coalescing()
        {
            return source.coalescing();
        }
    }
}
