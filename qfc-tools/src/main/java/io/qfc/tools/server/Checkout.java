package io.qfc.tools.server;

import io.qfc.tools.console.CommandException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/// Where a built checkout of the project keeps the parts of a server.
public record Checkout(Path root)
{
    /// The checkout whose `bin/qfc` or build started this process.
    public static Checkout current()
    {
        String home = System.getProperty("qfc.home");
        if (home == null) {
            throw new CommandException("this command needs a checkout of qfc: run it as bin/qfc");
        }
        return new Checkout(Path.of(home).toAbsolutePath().normalize());
    }

    /// The default directory of local state.
    public Path varDirectory()
    {
        String configured = System.getenv("QFC_VAR");
        return configured == null || configured.isEmpty() ? root.resolve("var") : Path.of(configured).toAbsolutePath();
    }

    Path etcDirectory()
    {
        return root.resolve("etc");
    }

    /// The directory of Trino's own plugins that a module's build has assembled.
    public Path pluginsOf(String module)
    {
        return built(module + "/target/trino/plugin");
    }

    public Path cliJar()
    {
        return built("qfc-tools/target/trino/cli/trino-cli.jar");
    }

    Path engineDirectory()
    {
        return built("qfc-tools/target/trino/lib");
    }

    /// The unpacked plugin, exactly as it would be installed into any Trino.
    Path qfcPlugin()
            throws IOException
    {
        Path target = built("plugin/target");
        try (Stream<Path> files = Files.list(target)) {
            return files.filter(file -> Files.isDirectory(file) && file.getFileName().toString().startsWith("trino-qfc-"))
                    .findAny()
                    .orElseThrow(() -> notBuilt(target.resolve("trino-qfc-VERSION")));
        }
    }

    private Path built(String relativePath)
    {
        Path path = root.resolve(relativePath);
        if (!Files.exists(path)) {
            throw notBuilt(path);
        }
        return path;
    }

    private static CommandException notBuilt(Path path)
    {
        return new CommandException(path + " is missing: build it with ./mvnw package -DskipTests");
    }
}
