/// Types, fields and schemas: one description for plain values and summary state alike.
@NullMarked
package io.qfc.format.schema;

import org.jspecify.annotations.NullMarked;
