package io.qfc.tools.server;

import java.nio.file.Path;

/// The JDK that runs this process, and so its children.
public final class Jdk
{
    private Jdk() {}

    public static String tool(String name)
    {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    /// Ctrl-C at a terminal reaches every process of the job. After this call, this one carries on.
    public static void ignoreInterruptKey()
    {
        // A handler rather than SIG_IGN, which children would inherit
        sun.misc.Signal.handle(new sun.misc.Signal("INT"), _ -> {});
    }
}
