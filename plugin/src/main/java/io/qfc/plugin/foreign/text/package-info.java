/// CSV and JSON files: finding their layout and columns from a sample, cutting them into splits, and reading those.
@NullMarked
package io.qfc.plugin.foreign.text;

import org.jspecify.annotations.NullMarked;
