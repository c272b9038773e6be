/// Compiles the terms and conditions in handles to the format's expressions: first over a table's
/// fields, and then over those of each file, whatever schema it was written with.
@NullMarked
package io.qfc.plugin.expression;

import org.jspecify.annotations.NullMarked;
