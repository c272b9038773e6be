/// Columns in memory, in the shapes of Trino's blocks, and the order, equality and hash of their values.
@NullMarked
package io.qfc.format.array;

import org.jspecify.annotations.NullMarked;
