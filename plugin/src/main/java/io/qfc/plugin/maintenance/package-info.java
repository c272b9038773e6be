/// The procedures that rewrite, clean up, verify, analyse and undo.
@NullMarked
package io.qfc.plugin.maintenance;

import org.jspecify.annotations.NullMarked;
