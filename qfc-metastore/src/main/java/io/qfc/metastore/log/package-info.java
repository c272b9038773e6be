/// A log of immutable, numbered entries, and the protocol by which any number of processes append to it.
/// The catalog and every table each have one; this package does not know what their entries mean.
@NullMarked
package io.qfc.metastore.log;

import org.jspecify.annotations.NullMarked;
