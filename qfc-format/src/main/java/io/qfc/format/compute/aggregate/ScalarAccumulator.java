package io.qfc.format.compute.aggregate;

import io.qfc.format.array.Scalar;

import static java.util.Objects.requireNonNull;

/// An accumulator of one argument that can also take its values one at a time, as a summary receives them.
public interface ScalarAccumulator
        extends Accumulator
{
    /// Adds one value to a group. The value's bytes are not retained.
    void addValue(int group, Scalar value);

    /// The result of one group. It is for functions whose result, like a sum or a minimum, does not depend on the number of rows.
    default Scalar value(int group)
    {
        return requireNonNull(results(group, new long[] {1}).scalar(0), "the group has no value");
    }
}
