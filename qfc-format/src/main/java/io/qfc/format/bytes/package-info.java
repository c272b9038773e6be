/// The primitives every stored structure is made of, the limits they obey,
/// and the errors raised when stored bytes cannot be read.
@NullMarked
package io.qfc.format.bytes;

import org.jspecify.annotations.NullMarked;
