package io.qfc.plugin.split;

import io.qfc.format.expression.RowPredicate;

/// Makes the splits of one scan, a few at a time. Calls come one after another, though not always on one thread.
@FunctionalInterface
interface SplitGenerator
{
    /// Adds the next splits to the queue, perhaps none, and ends its listing after the last.
    ///
    /// @param dynamicFilter what the engine's joins have learnt so far, over the table's fields
    void generate(SplitQueue queue, int wantedSplits, RowPredicate dynamicFilter);
}
