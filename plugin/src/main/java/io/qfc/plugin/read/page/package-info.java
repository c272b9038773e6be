/// Runs a split on a worker, and hands the scan's arrays to the engine as pages.
@NullMarked
package io.qfc.plugin.read.page;

import org.jspecify.annotations.NullMarked;
