/// Trino's aggregate functions that a scan can compute itself, with Trino's exact results.
@NullMarked
package io.qfc.plugin.expression.aggregate;

import org.jspecify.annotations.NullMarked;
