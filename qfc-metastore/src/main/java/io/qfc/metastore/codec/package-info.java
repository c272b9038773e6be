/// Strict reading and writing of the pieces that all metadata files share: JSON and checksummed frames.
@NullMarked
package io.qfc.metastore.codec;

import org.jspecify.annotations.NullMarked;
