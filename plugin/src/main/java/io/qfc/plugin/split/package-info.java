/// Lists the files that a scan has to read, and divides them into splits.
@NullMarked
package io.qfc.plugin.split;

import org.jspecify.annotations.NullMarked;
