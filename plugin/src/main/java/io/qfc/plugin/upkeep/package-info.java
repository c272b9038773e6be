/// What the coordinator does for its tables unasked. [io.qfc.plugin.upkeep.UpkeepScheduler] says when, and each
/// [io.qfc.plugin.upkeep.UpkeepTask] says what.
@NullMarked
package io.qfc.plugin.upkeep;

import org.jspecify.annotations.NullMarked;
