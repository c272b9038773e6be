/// Runs the splits of a pushed aggregation: passes over their input, shared among threads a morsel at a time.
@NullMarked
package io.qfc.plugin.read.aggregate;

import org.jspecify.annotations.NullMarked;
