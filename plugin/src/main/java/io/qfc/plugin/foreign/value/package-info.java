/// The columns of foreign files, and their values: which type a text has, and how it becomes a value of that type.
@NullMarked
package io.qfc.plugin.foreign.value;

import org.jspecify.annotations.NullMarked;
