/// Reads splits: opens data files through the caches, scans them, and hands their arrays to Trino as pages.
@NullMarked
package io.qfc.plugin.read;

import org.jspecify.annotations.NullMarked;
