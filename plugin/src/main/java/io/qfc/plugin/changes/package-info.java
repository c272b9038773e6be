/// The table function `table_changes`: its call, its splits, and the reading of each on a worker.
@NullMarked
package io.qfc.plugin.changes;

import org.jspecify.annotations.NullMarked;
