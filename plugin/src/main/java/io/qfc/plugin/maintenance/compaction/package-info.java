/// Chooses the files that are worth rewriting.
@NullMarked
package io.qfc.plugin.maintenance.compaction;

import org.jspecify.annotations.NullMarked;
