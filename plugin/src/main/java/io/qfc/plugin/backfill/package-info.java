/// Completes the statistics that a table records of its files, for ANALYZE and in the background.
/// It commits metadata only, and never rewrites a data file.
@NullMarked
package io.qfc.plugin.backfill;

import org.jspecify.annotations.NullMarked;
