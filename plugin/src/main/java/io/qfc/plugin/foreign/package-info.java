/// Parquet, CSV and JSON files as a table of the engine's. They have a handle, splits and page sources of their own, since nothing
/// that a [io.qfc.plugin.plan.Plan] relies on, such as a count of rows or bounds to trust, is known of them.
@NullMarked
package io.qfc.plugin.foreign;

import org.jspecify.annotations.NullMarked;
