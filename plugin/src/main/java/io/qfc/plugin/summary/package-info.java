/// The SQL functions over summary state: aggregates that build and merge it, casts, and readouts.
///
/// Each is written once, as a template, and declared for every kind of state that supports it.
@NullMarked
package io.qfc.plugin.summary;

import org.jspecify.annotations.NullMarked;
