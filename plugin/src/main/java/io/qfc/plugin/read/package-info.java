/// Opens a table's data files through the caches and scans them. Planning, split generation, page sources and maintenance all read through this.
@NullMarked
package io.qfc.plugin.read;

import org.jspecify.annotations.NullMarked;
