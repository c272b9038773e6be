/// Summary state: unfinalised aggregates that are built in parts, stored as bytes, merged and read out.
///
/// A [io.qfc.format.summary.SummaryFactory] makes the summaries of one type. Each family is one class,
/// which implements an [io.qfc.format.summary.Input] and some [io.qfc.format.summary.Readout]s.
///
/// [io.qfc.format.summary.SummaryAggregate] and [io.qfc.format.summary.SummaryMerge] make every summary an
/// [io.qfc.format.compute.aggregate.AggregateFunction]. The exact sums, minima and maxima are the plain aggregates'
/// own accumulators, to which the summaries add only a stored form.
@NullMarked
package io.qfc.format.summary;

import org.jspecify.annotations.NullMarked;
