/// Files that belong to no table: where they may be read from, querying them in place, and copying them into tables.
@NullMarked
package io.qfc.plugin.external;

import org.jspecify.annotations.NullMarked;
