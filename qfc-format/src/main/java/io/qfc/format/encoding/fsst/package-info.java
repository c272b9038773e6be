/// Static symbol tables for text: training one, coding strings with it and expanding the codes.
/// This is FSST with codes of up to 12 bits, symbols of up to 15 bytes and no escapes.
/// The classes serve only the encodings.
@NullMarked
package io.qfc.format.encoding.fsst;

import org.jspecify.annotations.NullMarked;
