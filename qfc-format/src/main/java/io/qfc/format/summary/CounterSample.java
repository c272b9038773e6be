package io.qfc.format.summary;

import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;

/// A counter's value at one time. Samples are ordered by time, and by value at equal times.
///
/// `sample := i64 epochMicros | f64 value`
record CounterSample(long epochMicros, double value)
        implements Comparable<CounterSample>
{
    static final int BYTES = 16;
    private static final double MICROS_PER_SECOND = 1e6;

    CounterSample
    {
        StateValues.checkFinite(value);
    }

    static CounterSample read(ByteReader input)
    {
        return new CounterSample(input.readLong(), StateValues.readFinite(input));
    }

    void write(ByteWriter output)
    {
        output.writeLong(epochMicros);
        StateValues.writeDouble(output, value);
    }

    /// A counter that falls has been reset, and has counted up from zero since.
    double increaseTo(CounterSample next)
    {
        return next.value < value ? next.value : next.value - value;
    }

    double secondsTo(CounterSample next)
    {
        return Math.subtractExact(next.epochMicros, epochMicros) / MICROS_PER_SECOND;
    }

    @Override
    public int compareTo(CounterSample other)
    {
        int byTime = Long.compare(epochMicros, other.epochMicros);
        return byTime != 0 ? byTime : Double.compare(value, other.value);
    }
}
