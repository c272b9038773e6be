/// Schemas and tables as SQL sees them: naming, listing, describing and altering.
@NullMarked
package io.qfc.plugin.table;

import org.jspecify.annotations.NullMarked;
