/// The small side of a join in memory, as functions of the large side's keys.
@NullMarked
package io.qfc.format.compute.join;

import org.jspecify.annotations.NullMarked;
