package io.qfc.format.compute.sort;

import io.qfc.format.array.RecordBatch;

import java.io.IOException;

/// Takes batches, which it may keep.
@FunctionalInterface
public interface BatchSink
{
    void accept(RecordBatch batch)
            throws IOException;
}
