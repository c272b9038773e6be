package io.qfc.plugin.storage;

import com.google.common.io.Closer;
import io.opentelemetry.api.OpenTelemetry;
import io.qfc.metastore.store.Store;
import io.qfc.metastore.testing.S3Proxy;
import io.trino.filesystem.Location;
import io.trino.filesystem.TrinoFileSystem;
import io.trino.filesystem.s3.S3FileSystemConfig;
import io.trino.filesystem.s3.S3FileSystemFactory;
import io.trino.filesystem.s3.S3FileSystemStats;
import io.trino.spi.security.ConnectorIdentity;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/// An [S3Proxy] that clients reach through a relay that notes their requests.
public final class S3Server
        implements Closeable
{
    public static final String BUCKET = S3Proxy.BUCKET;

    private final Closer closer;
    private final RequestRelay relay;

    private S3Server(Closer closer, RequestRelay relay)
    {
        this.closer = closer;
        this.relay = relay;
    }

    public static S3Server start()
            throws IOException, InterruptedException
    {
        Closer closer = Closer.create();
        try {
            S3Proxy proxy = closer.register(S3Proxy.start());
            return new S3Server(closer, closer.register(new RequestRelay(proxy.port())));
        }
        catch (IOException e) {
            closer.close();
            throw e;
        }
    }

    /// The properties of a catalog whose warehouse is `directory` of the bucket.
    public Map<String, String> catalogProperties(String directory)
    {
        return S3Proxy.catalogProperties(relay.port(), directory);
    }

    public String endpoint()
    {
        return "http://127.0.0.1:" + relay.port();
    }

    /// A warehouse in the bucket of the server at `endpoint`.
    public static Store store(String endpoint)
    {
        return store(endpoint, "warehouse");
    }

    static Store store(String endpoint, String directory)
    {
        S3FileSystemConfig config = new S3FileSystemConfig().setEndpoint(endpoint).setRegion("us-east-1").setPathStyleAccess(true).setAwsAccessKey(S3Proxy.ACCESS_KEY).setAwsSecretKey(S3Proxy.SECRET_KEY);
        TrinoFileSystem fileSystem = new S3FileSystemFactory(OpenTelemetry.noop(), config, new S3FileSystemStats()).create(ConnectorIdentity.ofUser("test"));
        return new ObjectStore(fileSystem, Location.of("s3://%s/%s".formatted(BUCKET, directory)));
    }

    /// The requests since the last call, such as `GET /lake/key`.
    public List<String> takeRequests()
    {
        return relay.takeRequests();
    }

    @Override
    public void close()
            throws IOException
    {
        closer.close();
    }
}
