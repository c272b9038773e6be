package io.qfc.format.layout;

import io.qfc.format.array.ColumnArray;

/// Turns the successive arrays of one column, or of whole rows as structs, into segments and a
/// layout. Writers compose: most reshape or observe their input and pass it to another.
public interface LayoutWriter
{
    /// Appends rows. The array is not empty, and the writer may keep it.
    void write(ColumnArray array);

    /// Writes what is still buffered. Called once.
    Layout finish();

    long retainedBytes();
}
