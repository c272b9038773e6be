package io.qfc.benchmark.kernel;

import io.airlift.slice.Slice;
import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.encoding.ArrayEncoder;
import io.qfc.format.encoding.EncodedArray;
import io.qfc.format.encoding.EncodingGoal;
import io.qfc.format.encoding.EncodingRegistry;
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
import org.openjdk.jmh.infra.Blackhole;

import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

import static io.qfc.benchmark.kernel.KernelColumn.BATCH_ROWS;
import static io.qfc.benchmark.kernel.KernelColumn.ROWS;
import static java.util.Objects.requireNonNull;

/// Writes and reads one chunk in each encoding. Every read opens the chunk anew and allocates its output, as a scan does.
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(KernelColumn.ROWS)
@Fork(value = 1, jvmArgsAppend = {"-Xms512m", "-Xmn128m", "-XX:+UseG1GC", "-XX:G1HeapRegionSize=32m"})
@Warmup(iterations = 3, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 100, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init")
public class BenchmarkEncodings
{
    @Param
    public KernelColumn column;

    private final ArrayEncoder encoder = new ArrayEncoder(EncodingRegistry.standard(), EncodingGoal.FAST);
    private final RowMask onePercent = RowMask.all(BATCH_ROWS);
    private FlatArray values;
    private Slice bytes;
    private ColumnArray decoded;
    private ValuePredicate upperPart;

    @Setup
    public void setUp()
    {
        values = column.generate();
        bytes = column.encode(encoder, values);
        decoded = column.open(bytes).decode(0, ROWS);
        Random random = new Random(1);
        onePercent.retainIf(_ -> random.nextInt(100) == 0);
        int row = IntStream.range(ROWS / 2, ROWS).filter(candidate -> !values.isNull(candidate)).findFirst().orElseThrow();
        upperPart = ValueSet.of(column.type(), ValueRange.above(requireNonNull(values.scalar(row)), true));
    }

    /// The limit for [#decode]: copying its output.
    @Benchmark
    public void copy(Blackhole sink)
    {
        for (int offset = 0; offset < ROWS; offset += BATCH_ROWS) {
            ColumnArray batch = decoded.slice(offset, BATCH_ROWS);
            sink.consume(batch);
            if (batch instanceof BinaryArray text) {
                sink.consume(Arrays.copyOfRange(text.data(), text.offsets()[0], text.offsets()[BATCH_ROWS]));
            }
        }
    }

    @Benchmark
    public void decode(Blackhole sink)
    {
        EncodedArray stored = column.open(bytes);
        for (int offset = 0; offset < ROWS; offset += BATCH_ROWS) {
            sink.consume(stored.decode(offset, BATCH_ROWS));
        }
    }

    @Benchmark
    public void decodeOnePercent(Blackhole sink)
    {
        EncodedArray stored = column.open(bytes);
        for (int offset = 0; offset < ROWS; offset += BATCH_ROWS) {
            sink.consume(stored.decode(offset, onePercent));
        }
    }

    @Benchmark
    public int filter()
    {
        return column.countMatches(bytes, upperPart, false);
    }

    @Benchmark
    public int filterDecoded()
    {
        return column.countMatches(bytes, upperPart, true);
    }

    /// Includes the choice of encoding. A symbol table has already been trained.
    @Benchmark
    public Slice encode()
    {
        return encoder.encode(column.type(), values);
    }
}
