/// Summary state: unfinalised aggregates that are built in parts, stored as bytes, merged and read out.
///
/// A [io.qfc.format.summary.SummaryFactory] makes the summaries of one type. Each family is one class,
/// which implements an [io.qfc.format.summary.Input] and some [io.qfc.format.summary.Readout]s.
@NullMarked
package io.qfc.format.summary;

import org.jspecify.annotations.NullMarked;
