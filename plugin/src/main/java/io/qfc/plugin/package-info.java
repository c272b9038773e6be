/// The entry points that Trino loads, and the wiring of the packages below. Nothing depends on this package.
@NullMarked
package io.qfc.plugin;

import org.jspecify.annotations.NullMarked;
