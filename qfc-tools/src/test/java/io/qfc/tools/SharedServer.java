package io.qfc.tools;

import com.google.common.io.MoreFiles;
import io.qfc.tools.server.LocalServer;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;

import static com.google.common.io.RecursiveDeleteOption.ALLOW_INSECURE;

/// A real server with the checkout's configuration, which starts when a test first asks for it and stops after the last test.
///
/// A class gets it as a parameter through [Resolver], keeps to schemas of its own, and holds the resource lock [#LOCK].
public final class SharedServer
        implements AutoCloseable
{
    /// Keeps a restart from cutting off another test's queries.
    public static final String LOCK = "shared server";

    private final Path varDirectory;
    private LocalServer server;

    private SharedServer()
            throws IOException, InterruptedException
    {
        varDirectory = Files.createTempDirectory("qfc-server");
        server = TestingServers.start(varDirectory);
    }

    public Path varDirectory()
    {
        return varDirectory;
    }

    /// A connection to a schema of the catalog `qfc`.
    public Connection connect(String schema)
            throws SQLException
    {
        return server.endpoint().connect("qfc", schema);
    }

    public void restart()
            throws IOException, InterruptedException
    {
        server.close();
        server = TestingServers.start(varDirectory);
    }

    @Override
    public void close()
            throws IOException
    {
        server.close();
        MoreFiles.deleteRecursively(varDirectory, ALLOW_INSECURE);
    }

    public static final class Resolver
            implements ParameterResolver
    {
        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context)
        {
            return parameter.getParameter().getType() == SharedServer.class;
        }

        @Override
        public SharedServer resolveParameter(ParameterContext parameter, ExtensionContext context)
        {
            return context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL).computeIfAbsent(SharedServer.class);
        }
    }
}
