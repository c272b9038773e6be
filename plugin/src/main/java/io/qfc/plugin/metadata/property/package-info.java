/// The properties of a table: their syntax, their checks, and what they mean for the files that are written.
@NullMarked
package io.qfc.plugin.metadata.property;

import org.jspecify.annotations.NullMarked;
