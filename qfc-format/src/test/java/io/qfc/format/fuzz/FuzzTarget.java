package io.qfc.format.fuzz;

import io.airlift.slice.Slice;

import java.io.IOException;
import java.util.List;

/// A parser of untrusted bytes. It has a public constructor that takes its name.
public interface FuzzTarget
{
    /// Also the directory under `test-resources/fuzz` of the inputs that once broke it.
    String name();

    /// Valid inputs.
    List<Slice> seeds()
            throws IOException;

    /// Parses `input`, which it may change, and uses all of the result. Checksums are first made right, so that they hide nothing.
    ///
    /// @return false if the input was refused with one of our own errors; any exception is a finding
    boolean accepts(Slice input)
            throws IOException;
}
