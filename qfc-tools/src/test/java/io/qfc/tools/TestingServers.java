package io.qfc.tools;

import com.google.common.collect.ImmutableList;
import io.qfc.tools.server.Checkout;
import io.qfc.tools.server.LocalServer;
import io.qfc.tools.server.ServerSettings;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;

public final class TestingServers
{
    private TestingServers() {}

    /// One node on a free port. It lives too briefly for the optimising compiler or a concurrent collector to pay.
    public static LocalServer start(Path varDirectory, String... jvmOptions)
            throws IOException, InterruptedException
    {
        List<String> options = ImmutableList.<String>builder()
                .add("-XX:TieredStopAtLevel=1", "-XX:-UseG1GC", "-XX:+UseSerialGC", "-Xmn512m")
                .add(jvmOptions)
                .build();
        return LocalServer.start(new ServerSettings(Checkout.current(), varDirectory, OptionalInt.of(0), 1, options, List.of()));
    }
}
