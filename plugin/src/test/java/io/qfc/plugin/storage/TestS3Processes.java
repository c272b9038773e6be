package io.qfc.plugin.storage;

import io.qfc.metastore.testing.RacingWriter;
import io.qfc.metastore.testing.WriterProcesses;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

import java.io.IOException;

/// Separate processes share one table on an S3 server.
final class TestS3Processes
{
    @Test
    void testRace()
            throws Exception
    {
        race(2, 20);
    }

    @Tag("long")
    @Test
    void testLongRace()
            throws Exception
    {
        race(4, 200);
    }

    private static void race(int writerCount, int steps)
            throws Exception
    {
        try (S3Server s3 = S3Server.start()) {
            new WriterProcesses(S3Server.store(s3.endpoint()), TestS3Processes.class, s3.endpoint()).race(writerCount, steps);
        }
    }

    static void main(String[] arguments)
            throws IOException
    {
        RacingWriter.run(S3Server.store(arguments[0]), arguments);
    }
}
