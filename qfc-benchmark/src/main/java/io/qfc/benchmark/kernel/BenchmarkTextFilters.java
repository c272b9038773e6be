package io.qfc.benchmark.kernel;

import io.airlift.slice.Slice;
import io.qfc.format.array.FlatArray;
import io.qfc.format.encoding.ArrayEncoder;
import io.qfc.format.encoding.EncodingGoal;
import io.qfc.format.encoding.EncodingRegistry;
import io.qfc.format.expression.LikePattern;
import io.qfc.format.expression.ValuePredicate;
import io.qfc.format.expression.ValueRange;
import io.qfc.format.expression.ValueSet;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

import java.util.Optional;
import java.util.concurrent.TimeUnit;

import static java.util.Objects.requireNonNull;

/// Filters free text on its FSST form, beside decoding it and then filtering.
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(KernelColumn.ROWS)
@Fork(value = 1, jvmArgsAppend = {"-Xms512m", "-Xmn128m", "-XX:+UseG1GC", "-XX:G1HeapRegionSize=32m"})
@Warmup(iterations = 3, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 100, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init")
public class BenchmarkTextFilters
{
    public enum Search
    {
        EQUAL,
        PREFIX,
        CONTAINS,
    }

    @Param
    public Search search;

    private Slice bytes;
    private ValuePredicate predicate;

    @Setup
    public void setUp()
    {
        FlatArray values = KernelColumn.FSST.generate();
        bytes = KernelColumn.FSST.encode(new ArrayEncoder(EncodingRegistry.standard(), EncodingGoal.FAST), values);
        predicate = switch (search) {
            case EQUAL -> ValueSet.of(KernelColumn.FSST.type(), ValueRange.equalTo(requireNonNull(values.scalar(0))));
            case PREFIX -> LikePattern.compile("special%", Optional.empty(), false).orElseThrow();
            case CONTAINS -> LikePattern.compile("%special%", Optional.empty(), false).orElseThrow();
        };
    }

    @Benchmark
    public int filter()
    {
        return KernelColumn.FSST.countMatches(bytes, predicate, false);
    }

    @Benchmark
    public int filterDecoded()
    {
        return KernelColumn.FSST.countMatches(bytes, predicate, true);
    }
}
