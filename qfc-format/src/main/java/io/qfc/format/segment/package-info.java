/// Storage as layouts see it, `id -> bytes`, and what lies behind that: files, checksums,
/// compression, coalesced reads and caching.
@NullMarked
package io.qfc.format.segment;

import org.jspecify.annotations.NullMarked;
