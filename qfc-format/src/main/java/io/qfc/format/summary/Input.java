package io.qfc.format.summary;

import io.qfc.format.array.Scalar;

/// What a [Summary] takes from a row. Nothing passed in is retained.
public interface Input
{
    /// Count.
    interface Rows
    {
        void addRow();
    }

    /// Sum, minimum, maximum and reservoir, whose type names the type of `value`; and Haar, which takes `int64`.
    interface Values
    {
        void add(Scalar value);
    }

    /// Quantile sketches and models. The number must be finite.
    interface Numbers
    {
        void add(double value);
    }

    /// Increase and rates: samples of one counter, in any order.
    interface CounterSamples
    {
        void add(double value, long epochMicros);
    }

    /// Cardinality, frequency, top-k and universal sketches. All items must be of one [ItemType].
    interface Items
    {
        void add(Item item);
    }

    /// Hydra over Count-Min and Count-Sketch.
    interface GroupedItems
    {
        void add(Item group, Item item);
    }

    /// Hydra over KLL.
    interface GroupedNumbers
    {
        void add(Item group, double value);
    }
}
