package io.qfc.metastore.testing;

import com.google.common.io.Closer;
import com.google.common.io.MoreFiles;

import java.io.Closeable;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

import static com.google.common.base.Preconditions.checkState;
import static com.google.common.io.RecursiveDeleteOption.ALLOW_INSECURE;

/// S3Proxy in a process of its own, on loopback, with one empty bucket.
public final class S3Proxy
        implements Closeable
{
    public static final String BUCKET = "lake";
    public static final String ACCESS_KEY = "test";
    public static final String SECRET_KEY = "testsecret";

    private final Closer closer;
    private final int port;

    private S3Proxy(Closer closer, int port)
    {
        this.closer = closer;
        this.port = port;
    }

    public static S3Proxy start()
            throws IOException, InterruptedException
    {
        Closer closer = Closer.create();
        try {
            Path directory = Files.createTempDirectory("s3");
            closer.register(() -> MoreFiles.deleteRecursively(directory, ALLOW_INSECURE));
            int port = freePort();
            Path log = directory.resolve("log");
            Process process = new ProcessBuilder(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-Xmx512m",
                    "-XX:TieredStopAtLevel=1",
                    "-XX:+UseSerialGC",
                    "-jar",
                    jar().toString(),
                    "--properties",
                    configure(directory, port).toString())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            closer.register(() -> process.destroyForcibly().onExit().join());
            for (int attempt = 0; !isListening(port); attempt++) {
                checkState(process.isAlive() && attempt < 1200, "S3Proxy did not start: %s", Files.readString(log));
                Thread.sleep(100);
            }
            return new S3Proxy(closer, port);
        }
        catch (IOException | InterruptedException | RuntimeException e) {
            closer.close();
            throw e;
        }
    }

    private static Path jar()
    {
        return Stream.iterate(Path.of("").toAbsolutePath(), Objects::nonNull, Path::getParent)
                .map(directory -> directory.resolve("plugin/target/s3proxy.jar"))
                .filter(Files::exists)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("S3Proxy is missing; fetch it with ./mvnw -pl plugin dependency:copy@copy-s3proxy"));
    }

    private static Path configure(Path directory, int port)
            throws IOException
    {
        Files.createDirectories(directory.resolve("buckets").resolve(BUCKET));
        return Files.write(directory.resolve("properties"), List.of(
                "s3proxy.endpoint=http://127.0.0.1:" + port,
                "s3proxy.authorization=aws-v2-or-v4",
                "s3proxy.identity=" + ACCESS_KEY,
                "s3proxy.credential=" + SECRET_KEY,
                // Trino's listings send a header that S3Proxy does not know
                "s3proxy.ignore-unknown-headers=true",
                "s3proxy.metrics.enabled=false",
                "jclouds.provider=filesystem-nio2",
                "jclouds.identity=" + ACCESS_KEY,
                "jclouds.credential=" + SECRET_KEY,
                "jclouds.filesystem.basedir=" + directory.resolve("buckets")));
    }

    private static int freePort()
            throws IOException
    {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private static boolean isListening(int port)
            throws IOException
    {
        try (var _ = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return true;
        }
        catch (ConnectException _) {
            return false;
        }
    }

    public int port()
    {
        return port;
    }

    /// The properties of a catalog whose warehouse is `directory` of the bucket, which it reaches at `port`.
    public static Map<String, String> catalogProperties(int port, String directory)
    {
        return Map.of(
                "qfc.warehouse", "s3://%s/%s".formatted(BUCKET, directory),
                "fs.s3.enabled", "true",
                "s3.endpoint", "http://127.0.0.1:" + port,
                "s3.region", "us-east-1",
                "s3.path-style-access", "true",
                "s3.aws-access-key", ACCESS_KEY,
                "s3.aws-secret-key", SECRET_KEY);
    }

    @Override
    public void close()
            throws IOException
    {
        closer.close();
    }
}
