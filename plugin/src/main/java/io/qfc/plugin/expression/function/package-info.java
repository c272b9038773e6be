/// Trino's scalar functions that a scan can compute itself, on arrays, with Trino's exact results.
@NullMarked
package io.qfc.plugin.expression.function;

import org.jspecify.annotations.NullMarked;
