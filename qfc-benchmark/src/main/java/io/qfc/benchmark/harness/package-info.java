/// The method that every suite shares: catalogs, loading, interleaved runs, checked answers and ratios.
@NullMarked
package io.qfc.benchmark.harness;

import org.jspecify.annotations.NullMarked;
