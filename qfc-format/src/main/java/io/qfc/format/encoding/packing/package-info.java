/// Kernels for interleaved bit-packing. They trust their arguments and serve only the encodings.
///
/// A block of up to 1,024 values is dealt out to the lanes of 128-byte stripes, value `i` to lane
/// `i % lanes`. Each lane holds its values end to end, lowest bit first, running on from one stripe to
/// the next. Neighbouring values thus share one shift, whatever the width of the machine's vectors.
@NullMarked
package io.qfc.format.encoding.packing;

import org.jspecify.annotations.NullMarked;
