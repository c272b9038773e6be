package io.qfc.format.layout;

import io.qfc.format.encoding.ArrayEncoder;
import io.qfc.format.encoding.EncodingGoal;
import io.qfc.format.encoding.EncodingRegistry;
import io.qfc.format.segment.SegmentSink;

/// Where the writers of one file put their segments, and how they encode arrays.
public record WriteContext(SegmentSink segments, EncodingRegistry encodings, EncodingGoal goal)
{
    /// A context whose segments are kept next to each other.
    public WriteContext newLane()
    {
        return new WriteContext(segments.newLane(), encodings, goal);
    }

    public ArrayEncoder newEncoder()
    {
        return new ArrayEncoder(encodings, goal);
    }
}
