/// Turns one chunk of a column into bytes and back. Encodings cascade: each stores its parts as
/// child arrays, which are encoded in turn. Stored arrays can be filtered and partly decoded.
@NullMarked
package io.qfc.format.encoding;

import org.jspecify.annotations.NullMarked;
