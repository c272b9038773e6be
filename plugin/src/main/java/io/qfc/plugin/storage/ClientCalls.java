package io.qfc.plugin.storage;

import io.qfc.plugin.error.Failures;
import io.trino.spi.TrinoException;

import java.io.IOException;

/// Trino's file systems for GCS and Azure let some of their clients' unchecked exceptions through. Calls made
/// here fail with an [IOException] instead, so that they are reported as failures of storage and not as bugs.
public final class ClientCalls
{
    private ClientCalls() {}

    public static <T> T call(Failures.Work<T> work)
            throws IOException
    {
        try {
            return work.call();
        }
        catch (TrinoException e) {
            // It has a code of its own, as when a security mapping denies access
            throw e;
        }
        catch (RuntimeException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    static void run(Failures.Action action)
            throws IOException
    {
        call(() -> {
            action.run();
            return true;
        });
    }
}
