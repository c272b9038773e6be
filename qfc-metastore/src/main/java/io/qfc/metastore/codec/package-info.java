/// Strict reading and writing of the pieces that all metadata files share: JSON, checksums and scalars.
@NullMarked
package io.qfc.metastore.codec;

import org.jspecify.annotations.NullMarked;
