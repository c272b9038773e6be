/// What is known about a column's non-null values without reading them, and how that is stored.
@NullMarked
package io.qfc.format.statistics;

import org.jspecify.annotations.NullMarked;
