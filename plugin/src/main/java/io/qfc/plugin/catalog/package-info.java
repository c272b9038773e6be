/// Finds the metastore's tables and snapshots for Trino's names and handles.
@NullMarked
package io.qfc.plugin.catalog;

import org.jspecify.annotations.NullMarked;
