package io.qfc.plugin.expression.aggregate;

import com.google.common.base.Ascii;
import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.compute.aggregate.Accumulator;
import io.qfc.format.compute.aggregate.AggregateFunction;
import io.qfc.format.compute.aggregate.DerivedFunction;
import io.qfc.format.schema.DataType;

import java.util.List;
import java.util.Optional;

/// The variance of a sample, and the standard deviations. They share their state with [PopulationVariance].
record Dispersion(AggregateFunction base, Kind kind)
        implements DerivedFunction
{
    enum Kind
    {
        VAR_SAMP,
        STDDEV_SAMP,
        STDDEV_POP;

        Optional<AggregateFunction> bind(List<DataType> argumentTypes)
        {
            return PopulationVariance.bind(argumentTypes).map(base -> new Dispersion(base, this));
        }
    }

    @Override
    public DataType resultType()
    {
        return base.resultType();
    }

    @Override
    public String toSql(List<String> arguments)
    {
        return "%s(%s)".formatted(Ascii.toLowerCase(kind.name()), arguments.getFirst());
    }

    @Override
    public boolean ignoresWidening()
    {
        return true;
    }

    /// A sample of one value has no variance.
    @Override
    public FlatArray results(Accumulator accumulator, int firstGroup, long[] rowCounts)
    {
        int lostDegrees = kind == Kind.STDDEV_POP ? 0 : 1;
        RowMask defined = RowMask.all(rowCounts.length);
        defined.retainIf(i -> rowCounts[i] > lostDegrees);
        FlatArray results = PopulationVariance.Moments.doubles(rowCounts.length, i -> {
            double variance = ((PopulationVariance.Moments) accumulator).variance(firstGroup + i, lostDegrees);
            return kind == Kind.VAR_SAMP ? variance : Math.sqrt(variance);
        });
        return results.withValidity(Bitmaps.nullIfFull(defined.words(), rowCounts.length));
    }
}
