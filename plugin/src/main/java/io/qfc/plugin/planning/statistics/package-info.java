/// Tells the planner what a scan will return, from the snapshot's statistics and from zone maps.
@NullMarked
package io.qfc.plugin.planning.statistics;

import org.jspecify.annotations.NullMarked;
