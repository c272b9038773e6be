package io.qfc.plugin.storage;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.opentelemetry.api.OpenTelemetry;
import io.qfc.metastore.catalog.Catalog;
import io.qfc.metastore.error.MetastoreException;
import io.trino.filesystem.Location;
import io.trino.filesystem.s3.S3FileSystemConfig;
import io.trino.filesystem.s3.S3FileSystemFactory;
import io.trino.filesystem.s3.S3FileSystemStats;
import io.trino.spi.security.ConnectorIdentity;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.parallel.Execution;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;
import static org.junit.jupiter.api.parallel.ExecutionMode.SAME_THREAD;

/// Commits through Trino's S3 client to a server whose bucket is always empty, and which answers puts from a script.
/// A mock of the file system could not show how the client reports these answers, nor which it retries itself.
@TestInstance(PER_CLASS)
@Execution(SAME_THREAD)
final class TestS3Answers
{
    private static final Answer CONFLICT = new Answer(409, "ConditionalRequestConflict");
    private static final Answer DENIED = new Answer(403, "AccessDenied");

    private final Queue<Answer> script = new ConcurrentLinkedQueue<>();
    private final AtomicInteger puts = new AtomicInteger();
    private final HttpServer server;
    private final S3FileSystemFactory fileSystems;

    private record Answer(int status, String code) {}

    TestS3Answers()
            throws IOException
    {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0, "/", this::handle);
        server.start();
        S3FileSystemConfig config = new S3FileSystemConfig()
                .setEndpoint("http://127.0.0.1:" + server.getAddress().getPort())
                .setRegion("us-east-1")
                .setPathStyleAccess(true)
                .setAwsAccessKey("test")
                .setAwsSecretKey("test");
        fileSystems = new S3FileSystemFactory(OpenTelemetry.noop(), config, new S3FileSystemStats());
    }

    @AfterAll
    void stop()
    {
        fileSystems.destroy();
        server.stop(0);
    }

    @Test
    void testFirstAttemptRefused()
    {
        for (Answer answer : List.of(DENIED, new Answer(400, "InvalidRequest"), new Answer(404, "NoSuchBucket"), new Answer(501, "NotImplemented"))) {
            assertThatThrownBy(() -> commit(answer))
                    .isInstanceOf(MetastoreException.StorageFailure.class)
                    .hasMessageContaining("s3://lake/qfc/catalog/0000000000/000000000001.json")
                    .hasMessageContaining("the reason for " + answer.code());
            assertThat(puts).hasValue(1);
        }
    }

    /// The client hides the first attempt, which may have taken effect.
    @Test
    void testRefusalAfterHiddenRetry()
    {
        assertThatThrownBy(() -> commit(new Answer(500, "InternalError"), DENIED, DENIED)).isInstanceOf(MetastoreException.UnknownOutcome.class);
        assertThat(puts).hasValue(3);
    }

    @Test
    void testConflictIsRetried()
    {
        commit(CONFLICT, CONFLICT, CONFLICT, CONFLICT);
        assertThat(puts).hasValue(5);
    }

    /// Puts beyond the given answers succeed.
    private void commit(Answer... answers)
    {
        script.clear();
        script.addAll(List.of(answers));
        puts.set(0);
        ObjectStore store = new ObjectStore(fileSystems.create(ConnectorIdentity.ofUser("test")), Location.of("s3://lake/qfc"));
        new Catalog(store, 0).createSchema("s", Map.of());
    }

    private void handle(HttpExchange exchange)
            throws IOException
    {
        try (exchange) {
            exchange.getRequestBody().readAllBytes();
            if (exchange.getRequestMethod().equals("PUT")) {
                puts.incrementAndGet();
                Answer answer = script.poll();
                if (answer == null) {
                    exchange.sendResponseHeaders(200, -1);
                }
                else {
                    sendError(exchange, answer);
                }
            }
            else if (exchange.getRequestMethod().equals("HEAD")) {
                exchange.sendResponseHeaders(404, -1);
            }
            else if (String.valueOf(exchange.getRequestURI().getQuery()).contains("list-type")) {
                send(exchange, 200, "<ListBucketResult><IsTruncated>false</IsTruncated></ListBucketResult>");
            }
            else {
                sendError(exchange, new Answer(404, "NoSuchKey"));
            }
        }
    }

    private static void sendError(HttpExchange exchange, Answer answer)
            throws IOException
    {
        send(exchange, answer.status(), "<Error><Code>%1$s</Code><Message>the reason for %1$s</Message></Error>".formatted(answer.code()));
    }

    private static void send(HttpExchange exchange, int status, String xml)
            throws IOException
    {
        byte[] body = xml.getBytes(UTF_8);
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
    }
}
