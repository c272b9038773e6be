/// GROUP BY and aggregates over arrays and statistics. Each thread fills a
/// [io.qfc.format.compute.aggregate.GroupTable], and [io.qfc.format.compute.aggregate.Passes]
/// merges the tables and keeps them within a memory budget.
@NullMarked
package io.qfc.format.compute.aggregate;

import org.jspecify.annotations.NullMarked;
