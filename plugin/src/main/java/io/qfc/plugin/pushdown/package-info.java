/// Takes work from the engine at planning time, and records it in the table handle.
@NullMarked
package io.qfc.plugin.pushdown;

import org.jspecify.annotations.NullMarked;
