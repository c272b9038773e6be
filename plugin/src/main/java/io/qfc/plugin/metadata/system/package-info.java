/// The tables that describe a table: `$snapshots`, `$files`, `$partitions`, `$properties` and `$columns`.
@NullMarked
package io.qfc.plugin.metadata.system;

import org.jspecify.annotations.NullMarked;
