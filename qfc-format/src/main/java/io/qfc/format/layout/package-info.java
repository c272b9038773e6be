/// The layout tree: how a file's rows and columns are arranged into segments, and the one reader
/// contract (prune, filter, project, statistics) that every arrangement meets. Layouts do no I/O.
@NullMarked
package io.qfc.format.layout;

import org.jspecify.annotations.NullMarked;
