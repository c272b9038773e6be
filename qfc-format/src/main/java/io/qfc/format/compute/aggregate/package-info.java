/// GROUP BY and aggregates over arrays and statistics.
///
/// An [io.qfc.format.compute.aggregate.Aggregation] names its keys and applies
/// [io.qfc.format.compute.aggregate.AggregateFunction]s to its input's columns. Each thread fills a
/// [io.qfc.format.compute.aggregate.GroupTable], whose partial state can be exported and merged into another.
/// [io.qfc.format.compute.aggregate.MultiPassAggregation] merges the threads' tables and keeps them within a memory budget.
@NullMarked
package io.qfc.format.compute.aggregate;

import org.jspecify.annotations.NullMarked;
