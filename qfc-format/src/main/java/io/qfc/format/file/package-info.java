/// Where a library user starts: open a file of either version, or write one.
@NullMarked
package io.qfc.format.file;

import org.jspecify.annotations.NullMarked;
