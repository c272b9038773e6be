/// The names in a warehouse: schemas, tables and views. [io.qfc.metastore.catalog.Catalog] is the way into the metastore.
@NullMarked
package io.qfc.metastore.catalog;

import org.jspecify.annotations.NullMarked;
