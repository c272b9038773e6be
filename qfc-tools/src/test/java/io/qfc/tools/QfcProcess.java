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
        Process process = start(arguments);
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new QfcProcess(process.waitFor(), output);
    }

    static Process start(Object... arguments)
            throws IOException
    {
        List<String> command = new ArrayList<>(List.of(Jdk.tool("java"), "-Dqfc.home=" + Checkout.current().root()));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Qfc.class.getName()));
        List.of(arguments).forEach(argument -> command.add(argument.toString()));
        return new ProcessBuilder(command).redirectErrorStream(true).start();
    }
}
