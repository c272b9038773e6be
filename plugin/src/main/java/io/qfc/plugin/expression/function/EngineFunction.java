package io.qfc.plugin.expression.function;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.encoding.DictionaryBuilder;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.plugin.error.Cancellation;
import io.qfc.plugin.plan.ScanExpression;
import io.trino.spi.TrinoException;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

import static io.trino.spi.StandardErrorCode.GENERIC_USER_ERROR;

/// One of the [EngineCalls], which the engine itself computes once for each distinct value. All the threads of a scan on
/// a node share the results, so unlike other functions it is equal only to itself.
public final class EngineFunction
        implements ScanFunction
{
    /// Remembered values and results are dropped at this size. A call is taken only if they are expected to need half of it.
    public static final int MAX_REMEMBERED_BYTES = 16 << 20;
    /// So many values take the engine a few milliseconds, after which an interrupt is noticed.
    private static final int VALUES_PER_CALL = 4096;

    private final ScanExpression.Call call;
    private final int varyingArgument;
    private final DataType argumentType;
    private final EngineEvaluator evaluator;

    private DictionaryBuilder knownValues;
    /// The result for each of the known values.
    private FlatArray knownResults;

    private EngineFunction(ScanExpression.Call call, int varyingArgument, EngineEvaluator evaluator)
    {
        this.call = call;
        this.varyingArgument = varyingArgument;
        this.argumentType = call.storageType(varyingArgument);
        this.evaluator = evaluator;
        this.knownValues = DictionaryBuilder.of(argumentType);
        this.knownResults = ColumnArrays.nulls(call.storageType(), 0);
    }

    public static Optional<BoundFunction> bind(ScanExpression.Call call, EngineEvaluator evaluator)
    {
        // The session's locale is in the call so that equal calls have equal results. The engine takes it from the session.
        boolean hasLocale = call.matches("date_format", 3) || call.matches("format_datetime", 3);
        ScanExpression.Call plain = hasLocale ? new ScanExpression.Call(call.function(), call.type(), call.arguments().subList(0, 2)) : call;
        int[] varying = IntStream.range(0, plain.arguments().size()).filter(position -> !(plain.arguments().get(position) instanceof ScanExpression.Constant)).toArray();
        if (varying.length != 1 || !EngineCalls.isListed(plain, varying[0])) {
            return Optional.empty();
        }
        return BoundFunction.of(new EngineFunction(plain, varying[0], evaluator), plain.arguments().get(varying[0]));
    }

    @Override
    public DataType resultType()
    {
        return call.storageType();
    }

    @Override
    public boolean cannotFail(List<ColumnStatistics> arguments)
    {
        boolean inRange = Timeline.of(argumentType).map(timeline -> timeline.areOrdinary(arguments.getFirst())).orElse(true);
        return inRange && EngineCalls.succeeds(call, varyingArgument, evaluator);
    }

    @Override
    public ColumnArray apply(List<ColumnArray> arguments)
    {
        // Repeats within the batch are removed before the lock is taken.
        DictionaryBuilder distinct = DictionaryBuilder.of(argumentType);
        int[] codes = distinct.add(arguments.getFirst());
        return new DictionaryArray(codes, resultsOf(distinct.build()));
    }

    private synchronized FlatArray resultsOf(FlatArray distinctValues)
    {
        if (knownValues.size() != knownResults.length() || knownValues.retainedBytes() + knownResults.retainedBytes() > MAX_REMEMBERED_BYTES) {
            // The sizes differ if an earlier call has failed halfway.
            knownValues = DictionaryBuilder.of(argumentType);
            knownResults = ColumnArrays.nulls(resultType(), 0);
        }
        int[] codes = knownValues.add(distinctValues);
        int firstNewCode = knownResults.length();
        int[] newRows = IntStream.range(0, codes.length).filter(row -> codes[row] >= firstNewCode).toArray();

        List<FlatArray> results = new ArrayList<>(List.of(knownResults));
        for (int first = 0; first < newRows.length; first += VALUES_PER_CALL) {
            Cancellation.checkNotInterrupted();
            FlatArray values = distinctValues.take(Arrays.copyOfRange(newRows, first, Math.min(newRows.length, first + VALUES_PER_CALL)));
            results.add(evaluator.evaluate(call, varyingArgument, values).orElseThrow(this::failure));
        }
        knownResults = ColumnArrays.concat(results).flatten();
        return knownResults.take(codes);
    }

    /// The engine ends a regular expression that runs for too long, and that is the one way in which a listed call fails.
    private TrinoException failure()
    {
        return new TrinoException(GENERIC_USER_ERROR, "Cannot compute %s in the scan: it was interrupted, most likely because it took too long".formatted(call.function()));
    }

    /// Every listed function is null where its argument is, and may be null elsewhere too.
    @Override
    public ColumnStatistics statistics(List<ColumnStatistics> arguments)
    {
        ColumnStatistics values = arguments.getFirst();
        return values.isAllNull() ? values : ColumnStatistics.unknown(values.rowCount());
    }
}
