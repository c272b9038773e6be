/// Scans a layout tree: prunes zones, filters on encoded data, and decodes only the rows that survive.
@NullMarked
package io.qfc.format.scan;

import org.jspecify.annotations.NullMarked;
