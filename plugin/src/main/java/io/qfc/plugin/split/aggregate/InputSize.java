package io.qfc.plugin.split.aggregate;

/// How much of an aggregation's input something is.
///
/// @param rows the rows to be aggregated, with each set of statistics counting as one
/// @param work what reading them costs, in rows of one narrow column
record InputSize(long rows, long work)
{
    static final InputSize ZERO = new InputSize(0, 0);

    InputSize plus(InputSize other)
    {
        return new InputSize(rows + other.rows, work + other.work);
    }
}
