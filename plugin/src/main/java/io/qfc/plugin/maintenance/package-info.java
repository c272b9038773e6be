/// Work that keeps a table in shape and changes none of its rows by itself: compaction, expiry, clean-up and statistics,
/// with the procedures that ask for it.
@NullMarked
package io.qfc.plugin.maintenance;

import org.jspecify.annotations.NullMarked;
