package io.qfc.tools.server;

import io.qfc.tools.console.CommandException;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/// The loopback address of a server.
public record Endpoint(int port)
{
    public static final String USER = "qfc";
    private static final String HOST = "127.0.0.1";

    /// Checks that nothing listens on `port`, or finds such a port when given zero.
    static Endpoint free(int port)
            throws IOException
    {
        if (port < 0 || port > 65535) {
            throw new CommandException("port %s is not between 0 and 65535".formatted(port));
        }
        try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.ofLiteral(HOST))) {
            return new Endpoint(socket.getLocalPort());
        }
        catch (BindException e) {
            throw new CommandException("cannot listen on port %s (%s): choose another with --port".formatted(port, e.getMessage()), e);
        }
    }

    public URI uri()
    {
        return URI.create("http://%s:%s".formatted(HOST, port));
    }

    public String jdbcUrl()
    {
        return "jdbc:trino://%s:%s".formatted(HOST, port);
    }

    public Connection connect(String catalog, String schema)
            throws SQLException
    {
        Connection connection = DriverManager.getConnection(jdbcUrl(), USER, null);
        connection.setCatalog(catalog);
        connection.setSchema(schema);
        return connection;
    }
}
