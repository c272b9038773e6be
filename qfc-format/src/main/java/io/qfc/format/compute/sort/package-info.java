/// Orders rows as SQL's ORDER BY does: in memory, on disk, or keeping only the first few.
@NullMarked
package io.qfc.format.compute.sort;

import org.jspecify.annotations.NullMarked;
