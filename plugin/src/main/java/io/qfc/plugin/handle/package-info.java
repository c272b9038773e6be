/// The values by which Trino refers to tables and columns while it plans, and which it sends to workers.
@NullMarked
package io.qfc.plugin.handle;

import org.jspecify.annotations.NullMarked;
