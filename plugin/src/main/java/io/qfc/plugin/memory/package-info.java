/// The memory that the connector holds outside any query, and that Trino therefore does not account for.
@NullMarked
package io.qfc.plugin.memory;

import org.jspecify.annotations.NullMarked;
