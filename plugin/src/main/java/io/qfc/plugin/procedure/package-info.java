/// Maintenance: `ALTER TABLE ... EXECUTE` and `CALL`. Each procedure reports what it did.
@NullMarked
package io.qfc.plugin.procedure;

import org.jspecify.annotations.NullMarked;
