/// The tables that describe a table: `$snapshots`, `$files`, `$partitions`, `$properties` and `$columns`.
@NullMarked
package io.qfc.plugin.system;

import org.jspecify.annotations.NullMarked;
