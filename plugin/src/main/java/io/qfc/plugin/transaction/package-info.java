/// The connector's only way to the metastore: what a transaction has read, what it has staged, and what is known of each of its statements.
@NullMarked
package io.qfc.plugin.transaction;

import org.jspecify.annotations.NullMarked;
