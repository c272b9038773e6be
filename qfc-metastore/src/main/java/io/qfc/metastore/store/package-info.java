/// The few things that the metastore asks of storage, and a durable implementation for local disks.
@NullMarked
package io.qfc.metastore.store;

import org.jspecify.annotations.NullMarked;
