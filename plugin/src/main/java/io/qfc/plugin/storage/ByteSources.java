package io.qfc.plugin.storage;

import com.google.inject.Inject;
import io.airlift.slice.Slice;
import io.qfc.format.segment.ByteSource;
import io.qfc.format.segment.Coalescing;
import io.qfc.plugin.config.ScanConfig;
import io.trino.filesystem.Location;
import io.trino.filesystem.TrinoFileSystemFactory;
import io.trino.filesystem.TrinoInput;
import io.trino.spi.security.ConnectorIdentity;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

import static java.util.Objects.requireNonNull;

/// Opens data files for reading, wherever they are.
public final class ByteSources
{
    private final TrinoFileSystemFactory fileSystems;
    private final boolean memoryMapping;
    private final UnaryOperator<ByteSource> decorator;

    @Inject
    public ByteSources(TrinoFileSystemFactory fileSystems, ScanConfig config, UnaryOperator<ByteSource> decorator)
    {
        this.fileSystems = requireNonNull(fileSystems, "fileSystems is null");
        this.memoryMapping = config.isMemoryMappingEnabled();
        this.decorator = requireNonNull(decorator, "decorator is null");
    }

    /// A source that opens the file at its first read, so a scan that is served by caches touches no storage.
    public MeteredSource open(ConnectorIdentity identity, String location, long sizeBytes)
    {
        return open(identity, location, sizeBytes, _ -> {});
    }

    /// @param onFailure sees each failure of storage first, and may throw a better explanation in its place
    public MeteredSource open(ConnectorIdentity identity, String location, long sizeBytes, Consumer<IOException> onFailure)
    {
        return switch (StorageLocation.parse(location)) {
            case StorageLocation.Local(Path path) -> memoryMapping
                    ? new MeteredSource(location, sizeBytes, Coalescing.NONE, () -> decorator.apply(ByteSource.map(path)), onFailure)
                    : new MeteredSource(location, sizeBytes, Coalescing.DISK, () -> decorator.apply(ByteSource.open(path)), onFailure);
            case StorageLocation.Remote(Location remote) -> new MeteredSource(
                    location,
                    sizeBytes,
                    Coalescing.OBJECT_STORE,
                    () -> decorator.apply(new RemoteSource(location, sizeBytes, openRemote(identity, remote, sizeBytes))),
                    onFailure);
        };
    }

    private TrinoInput openRemote(ConnectorIdentity identity, Location location, long sizeBytes)
            throws IOException
    {
        return ClientCalls.call(() -> fileSystems.create(identity).newInputFile(location, sizeBytes).newInput());
    }

    private record RemoteSource(String name, long length, TrinoInput input)
            implements ByteSource
    {
        @Override
        public Slice read(long offset, int count)
                throws IOException
        {
            return ClientCalls.call(() -> input.readFully(offset, count));
        }

        @Override
        public void close()
                throws IOException
        {
            ClientCalls.run(input::close);
        }
    }
}
