/// What a table is, apart from its rows: columns with permanent ids, the arrangement of data, and how both may change.
@NullMarked
package io.qfc.metastore.definition;

import org.jspecify.annotations.NullMarked;
