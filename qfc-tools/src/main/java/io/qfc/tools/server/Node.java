package io.qfc.tools.server;

import com.google.common.collect.ImmutableList;
import io.qfc.tools.console.CommandException;

import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.util.stream.Collectors.joining;

/// One Trino process. Its working directory is laid out as Trino's own launcher would: links to `etc` and to the plugin.
record Node(Process process, Path log)
{
    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(20);

    static Node start(ServerSettings settings, String name, Endpoint endpoint, Endpoint coordinator)
            throws IOException
    {
        Checkout checkout = settings.checkout();
        Path directory = settings.varDirectory().resolve(name);
        link(directory.resolve("etc"), checkout.etcDirectory());
        link(directory.resolve("plugin/qfc"), checkout.qfcPlugin());

        List<String> command = new ArrayList<>();
        command.add(Jdk.tool("java"));
        // bin/qfc looks for this among the running processes, so as not to rebuild the jars of a server
        command.add("-Dqfc.server-of=" + checkout.root());
        command.add("@etc/jvm.config");
        readProperties(checkout.etcDirectory().resolve("node.properties")).forEach((key, value) -> command.add("-D" + key + "=" + value));
        command.add("-Dconfig=etc/config.properties");
        command.add("-Dnode.id=" + name);
        command.add("-Dcoordinator=" + endpoint.equals(coordinator));
        command.add("-Dhttp-server.http.port=" + endpoint.port());
        command.add("-Ddiscovery.uri=" + coordinator.uri());
        command.add("-Dplugin.dir=" + pluginDirectories(settings).stream().map(Path::toString).collect(joining(",")));
        command.addAll(settings.jvmOptions());
        command.addAll(List.of("-cp", checkout.engineDirectory().resolve("*") + File.pathSeparator + ownClassPath(), TrinoMain.class.getName()));

        Path log = directory.resolve("server.log");
        if (Files.exists(log)) {
            Files.move(log, directory.resolve("previous.log"), REPLACE_EXISTING);
        }
        ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().put("QFC_VAR", settings.varDirectory().toString());
        builder.environment().put("NO_COLOR", "1");
        return new Node(builder.start(), log);
    }

    static Properties readProperties(Path file)
            throws IOException
    {
        try (Reader reader = Files.newBufferedReader(file)) {
            Properties properties = new Properties();
            properties.load(reader);
            return properties;
        }
    }

    /// Throws with what the log says went wrong, if the process has ended.
    void checkAlive()
            throws IOException
    {
        if (!process.isAlive()) {
            String errors = errorsIn(new String(Files.readAllBytes(log), UTF_8).lines().toList());
            throw new CommandException("Trino stopped with exit code %s:%n%s%nIts log is %s".formatted(process.exitValue(), errors, log));
        }
    }

    void stop()
    {
        process.destroy();
        try {
            if (!process.waitFor(STOP_TIMEOUT)) {
                process.destroyForcibly().waitFor();
            }
        }
        catch (InterruptedException _) {
            process.destroyForcibly();
            Thread.currentThread().interrupt();
        }
    }

    /// The log from its first error on, without stack frames; or its end, if the JVM failed before anything was logged.
    private static String errorsIn(List<String> log)
    {
        List<String> errors = log.stream().dropWhile(line -> !line.contains("\tERROR\t")).toList();
        Stream<String> lines = errors.isEmpty() ? log.stream().skip(Math.max(0, log.size() - 5)) : errors.stream();
        return lines.filter(line -> !line.isBlank() && !line.startsWith("\t") && !line.contains("\tINFO\t"))
                .map(line -> "  " + line.substring(line.lastIndexOf('\t') + 1))
                .distinct()
                .limit(12)
                .collect(joining("\n"));
    }

    private static List<Path> pluginDirectories(ServerSettings settings)
    {
        return ImmutableList.<Path>builder()
                .add(Path.of("plugin"), settings.checkout().pluginsOf("qfc-tools"))
                .addAll(settings.pluginDirectories())
                .build();
    }

    private static Path ownClassPath()
    {
        return Path.of(URI.create(TrinoMain.class.getProtectionDomain().getCodeSource().getLocation().toString()));
    }

    private static void link(Path link, Path target)
            throws IOException
    {
        Files.createDirectories(link.getParent());
        Files.deleteIfExists(link);
        Files.createSymbolicLink(link, target);
    }
}
