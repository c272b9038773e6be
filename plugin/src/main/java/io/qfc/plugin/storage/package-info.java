/// Where the warehouse is, and how its bytes are reached.
@NullMarked
package io.qfc.plugin.storage;

import org.jspecify.annotations.NullMarked;
