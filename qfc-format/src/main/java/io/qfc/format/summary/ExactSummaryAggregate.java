package io.qfc.format.summary;

import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.compute.aggregate.Accumulator;
import io.qfc.format.compute.aggregate.AggregateFunction;
import io.qfc.format.compute.aggregate.Count;
import io.qfc.format.compute.aggregate.DerivedFunction;
import io.qfc.format.compute.aggregate.ExactSumAccumulator;
import io.qfc.format.compute.aggregate.MinMax;
import io.qfc.format.compute.aggregate.Sum;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.ExactKind;
import io.qfc.format.schema.FieldDataType;
import io.qfc.format.schema.PhysicalType;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ObjIntConsumer;

import static java.util.Objects.requireNonNull;

/// `summary_agg` of a count, sum, minimum or maximum. It is the plain aggregate with its result written as a summary,
/// so it runs the same loops, shares the same state, and is answered by the same statistics.
record ExactSummaryAggregate(FieldDataType.ExactAggregate type, AggregateFunction base)
        implements DerivedFunction
{
    /// Empty if no plain aggregate has the state of this summary.
    static Optional<AggregateFunction> bind(FieldDataType.State type, List<DataType> argumentTypes)
    {
        if (!(type instanceof FieldDataType.ExactAggregate exact)) {
            return Optional.empty();
        }
        Optional<AggregateFunction> base = switch (exact.kind()) {
            case COUNT -> Count.bind(argumentTypes);
            case SUM -> Sum.bind(argumentTypes);
            case MIN -> MinMax.bindMin(argumentTypes);
            case MAX -> MinMax.bindMax(argumentTypes);
            case INCREASE, RATE, INSTANT_RATE -> Optional.empty();
        };
        return base.map(function -> new ExactSummaryAggregate(exact, function));
    }

    @Override
    public DataType resultType()
    {
        return type.storageType();
    }

    @Override
    public String toSql(List<String> arguments)
    {
        return SummaryAggregate.toSql(type, arguments);
    }

    /// The summary of no rows is null, even for a count.
    @Override
    public boolean isNullWhenEmpty()
    {
        return true;
    }

    @Override
    public FlatArray results(Accumulator accumulator, int firstGroup, long[] rowCounts)
    {
        SummaryFactory factory = new SummaryFactory(type);
        ObjIntConsumer<Summary> filler = filler(accumulator, firstGroup, rowCounts);
        List<Scalar> states = new ArrayList<>(rowCounts.length);
        for (int i = 0; i < rowCounts.length; i++) {
            Summary summary = factory.create();
            if (rowCounts[i] > 0) {
                filler.accept(summary, i);
            }
            states.add(Scalar.of(summary.toBytes()));
        }
        return ColumnArrays.of(PhysicalType.BINARY, states);
    }

    /// Returns what copies the state of group `firstGroup + i` into an empty summary.
    private ObjIntConsumer<Summary> filler(Accumulator accumulator, int firstGroup, long[] rowCounts)
    {
        if (type.kind() == ExactKind.COUNT) {
            return (summary, i) -> ((CountSummary) summary).addRows(rowCounts[i]);
        }
        if (accumulator instanceof ExactSumAccumulator sums) {
            // A stored sum need not fit its type until it is read out, so this must not go through the plain result
            return (summary, i) -> ((IntegerSumSummary) summary).addTotal(sums.total(firstGroup + i));
        }
        FlatArray values = base.results(accumulator, firstGroup, rowCounts);
        return (summary, i) -> ((Input.Values) summary).add(requireNonNull(values.scalar(i)));
    }
}
