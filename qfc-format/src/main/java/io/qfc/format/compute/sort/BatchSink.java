package io.qfc.format.compute.sort;

import io.qfc.format.array.RecordBatch;

import java.io.IOException;

/// Receives batches of rows. It may retain them after the call returns.
@FunctionalInterface
public interface BatchSink
{
    void accept(RecordBatch batch)
            throws IOException;
}
