package io.qfc.plugin.split.aggregate;

/// How much of an aggregation's input something is.
///
/// @param rows the rows to be aggregated, with each set of statistics counting as one
/// @param work what reading them costs, in rows of one narrow column
/// @param rollupOpeningWork what it costs to open the files that rollups answer for. It is worth threads, but is no reason to
///         leave the aggregation to the engine, which would have to open the same files and then scan them.
record InputSize(long rows, long work, long rollupOpeningWork)
{
    static final InputSize ZERO = new InputSize(0, 0);

    InputSize(long rows, long work)
    {
        this(rows, work, 0);
    }

    InputSize plus(InputSize other)
    {
        return new InputSize(rows + other.rows, work + other.work, rollupOpeningWork + other.rollupOpeningWork);
    }
}
