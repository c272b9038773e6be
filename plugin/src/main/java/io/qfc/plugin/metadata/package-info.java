/// Schemas and tables as SQL sees them: naming, listing, describing and altering.
@NullMarked
package io.qfc.plugin.metadata;

import org.jspecify.annotations.NullMarked;
