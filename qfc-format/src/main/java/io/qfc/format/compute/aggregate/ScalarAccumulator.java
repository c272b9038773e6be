package io.qfc.format.compute.aggregate;

import io.qfc.format.array.Scalar;

/// An accumulator of one argument that can also take its values one at a time, as a summary receives them.
public interface ScalarAccumulator
        extends Accumulator
{
    /// Adds one value to a group. The value's bytes are not retained.
    void addValue(int group, Scalar value);
}
