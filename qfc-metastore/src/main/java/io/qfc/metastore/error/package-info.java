/// The ways in which a metastore operation can fail.
@NullMarked
package io.qfc.metastore.error;

import org.jspecify.annotations.NullMarked;
