/// Stores that count, fail and crash, and a small table to try them on. Other modules' tests use them too.
@NullMarked
package io.qfc.metastore.testing;

import org.jspecify.annotations.NullMarked;
