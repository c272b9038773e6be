package io.qfc.plugin.storage;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/// Passes connections on to an HTTP server on loopback, unchanged so that signatures hold, and notes each request.
final class RequestRelay
        implements Closeable
{
    /// A client sends a request only once the last is answered, so each begins a read.
    private static final Pattern REQUEST_LINE = Pattern.compile("([A-Z]+ /\\S*) HTTP/1\\.1\r\n");

    private final ServerSocket listener = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
    private final BlockingQueue<String> requests = new LinkedBlockingQueue<>();

    RequestRelay(int serverPort)
            throws IOException
    {
        Thread.startVirtualThread(() -> accept(serverPort));
    }

    int port()
    {
        return listener.getLocalPort();
    }

    List<String> takeRequests()
    {
        List<String> taken = new ArrayList<>();
        requests.drainTo(taken);
        return taken;
    }

    private void accept(int serverPort)
    {
        try {
            while (true) {
                Socket client = listener.accept();
                Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
                Thread.startVirtualThread(() -> pass(client, server));
                Thread.startVirtualThread(() -> pass(server, client));
            }
        }
        catch (IOException e) {
            if (!listener.isClosed()) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private void pass(Socket from, Socket to)
    {
        try (from; to) {
            to.setTcpNoDelay(true);
            InputStream input = from.getInputStream();
            byte[] buffer = new byte[64 << 10];
            for (int length = input.read(buffer); length >= 0; length = input.read(buffer)) {
                Matcher request = REQUEST_LINE.matcher(new String(buffer, 0, Math.min(length, 2048), ISO_8859_1));
                if (request.lookingAt()) {
                    requests.add(request.group(1));
                }
                to.getOutputStream().write(buffer, 0, length);
            }
        }
        catch (IOException _) {
            // One side has hung up, and closing both tells the other
        }
    }

    @Override
    public void close()
            throws IOException
    {
        listener.close();
    }
}
