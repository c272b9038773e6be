/// Translates between Trino's types, blocks and values and the format's types, arrays and scalars.
@NullMarked
package io.qfc.plugin.type;

import org.jspecify.annotations.NullMarked;
