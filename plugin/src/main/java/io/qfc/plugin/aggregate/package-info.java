/// Plans and runs pushed aggregations: what statistics answer, how the rest divides into splits
/// that share no group, whether that pays, and the threads that compute a split.
@NullMarked
package io.qfc.plugin.aggregate;

import org.jspecify.annotations.NullMarked;
