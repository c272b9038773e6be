/// The frame that both versions of a file share, and the footer of version 2.
@NullMarked
package io.qfc.format.container;

import org.jspecify.annotations.NullMarked;
