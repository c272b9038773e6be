package io.qfc.tools.server;

import com.google.common.primitives.Ints;
import io.qfc.tools.console.CommandException;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

/// Gives a directory of local state to one server at a time, and tells other processes that server's port.
/// The operating system drops the lock when its holder dies, so a file left behind means nothing.
public final class ServerLock
        implements Closeable
{
    private static final String FILE_NAME = "server.lock";

    private final FileChannel channel;

    private ServerLock(FileChannel channel)
    {
        this.channel = channel;
    }

    /// The server that another process has started in `varDirectory`, once it is ready.
    public static Optional<Endpoint> findServer(Path varDirectory)
            throws IOException
    {
        Path file = varDirectory.resolve(FILE_NAME);
        if (!Files.exists(file)) {
            return Optional.empty();
        }
        try (FileChannel channel = FileChannel.open(file, READ)) {
            if (channel.tryLock(0, Long.MAX_VALUE, true) != null) {
                return Optional.empty();
            }
        }
        return Optional.ofNullable(Ints.tryParse(Files.readString(file))).map(Endpoint::new);
    }

    public static ServerLock acquire(Path varDirectory)
            throws IOException
    {
        FileChannel channel = FileChannel.open(Files.createDirectories(varDirectory).resolve(FILE_NAME), CREATE, WRITE);
        if (channel.tryLock() == null) {
            channel.close();
            String state = findServer(varDirectory).map(server -> "running at " + server.uri()).orElse("starting");
            throw new CommandException("a server for %s is already %s".formatted(varDirectory, state));
        }
        return new ServerLock(channel.truncate(0));
    }

    void announce(Endpoint server)
            throws IOException
    {
        channel.write(UTF_8.encode(Integer.toString(server.port())));
    }

    @Override
    public void close()
            throws IOException
    {
        channel.close();
    }
}
