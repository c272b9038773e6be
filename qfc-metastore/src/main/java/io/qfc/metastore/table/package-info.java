/// One table through time: its snapshots, the transactions that make them, and clean-up.
@NullMarked
package io.qfc.metastore.table;

import org.jspecify.annotations.NullMarked;
