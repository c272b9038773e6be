package io.qfc.tools.server;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/// The main class of a server process, which Trino's published jars lack. The engine is reached
/// by reflection because it is on the class path of that process only.
///
/// The server lives until its standard input ends, so it never outlives its parent, however that dies.
final class TrinoMain
{
    private TrinoMain() {}

    public static void main(String[] args)
            throws ReflectiveOperationException
    {
        Jdk.ignoreInterruptKey();
        Thread.ofPlatform().name("parent-watcher").daemon().start(TrinoMain::exitAtEndOfInput);

        Class<?> server = Class.forName("io.trino.server.Server");
        server.getMethod("start", String.class).invoke(server.getConstructor().newInstance(), server.getPackage().getImplementationVersion());
    }

    private static void exitAtEndOfInput()
    {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        finally {
            System.exit(0);
        }
    }
}
