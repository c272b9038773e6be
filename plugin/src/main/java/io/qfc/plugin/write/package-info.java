/// Writes rows into data files on workers, and commits those files on the coordinator.
@NullMarked
package io.qfc.plugin.write;

import org.jspecify.annotations.NullMarked;
