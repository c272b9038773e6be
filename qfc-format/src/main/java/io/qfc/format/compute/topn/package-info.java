/// Finds the first rows of an order in stored data, reading as little of it as statistics allow.
@NullMarked
package io.qfc.format.compute.topn;

import org.jspecify.annotations.NullMarked;
