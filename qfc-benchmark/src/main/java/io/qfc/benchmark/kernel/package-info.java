/// JMH benchmarks of the format's kernels, each beside an array copy or the plain path. Times are for one row.
@NullMarked
package io.qfc.benchmark.kernel;

import org.jspecify.annotations.NullMarked;
