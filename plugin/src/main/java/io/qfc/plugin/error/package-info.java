/// The connector's error codes, and the one place where faults of the layers below become Trino errors.
@NullMarked
package io.qfc.plugin.error;

import org.jspecify.annotations.NullMarked;
