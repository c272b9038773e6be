/// Rollups: the partial state that each data file stores for the groups of its own rows. [io.qfc.plugin.rollup.RollupWriter]
/// computes them, [io.qfc.plugin.rollup.RollupQuery] says whether one can answer an aggregation, and
/// [io.qfc.plugin.rollup.RollupReader] answers it.
@NullMarked
package io.qfc.plugin.rollup;

import org.jspecify.annotations.NullMarked;
