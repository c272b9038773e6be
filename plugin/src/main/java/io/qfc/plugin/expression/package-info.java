/// Compiles the expressions of a plan to those of the format: first over a table's fields, and then over those of each
/// file, whatever schema it was written with.
@NullMarked
package io.qfc.plugin.expression;

import org.jspecify.annotations.NullMarked;
