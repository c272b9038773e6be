package io.qfc.tools;

import io.qfc.tools.server.Checkout;
import io.qfc.tools.server.Jdk;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

import static java.nio.charset.StandardCharsets.UTF_8;

/// A finished run of the `qfc` command in a process of its own. The output has both of its streams.
record QfcProcess(int exitCode, String output)
{
    static QfcProcess run(Object... arguments)
            throws IOException, InterruptedException
    {
        Process process = builder(arguments).start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new QfcProcess(process.waitFor(), output);
    }

    /// Starts a command that runs Trino. The server inherits the variable that keeps its JVM to the quick compiler.
    static Process start(Object... arguments)
            throws IOException
    {
        ProcessBuilder builder = builder(arguments);
        builder.environment().put("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1");
        return builder.start();
    }

    /// The command without its arguments.
    static List<String> command()
    {
        return List.of(Jdk.tool("java"), "-XX:TieredStopAtLevel=1", "-Dqfc.home=" + Checkout.current().root(), "-cp", System.getProperty("java.class.path"), Qfc.class.getName());
    }

    private static ProcessBuilder builder(Object... arguments)
    {
        List<String> command = new ArrayList<>(command());
        List.of(arguments).forEach(argument -> command.add(argument.toString()));
        return new ProcessBuilder(command).redirectErrorStream(true);
    }
}
