package io.qfc.plugin.read;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Streams;
import com.google.inject.Inject;
import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.VMOption;
import io.airlift.log.Logger;
import io.airlift.slice.DynamicSliceOutput;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.Scalar;
import io.qfc.format.compute.aggregate.Aggregate;
import io.qfc.format.compute.aggregate.Aggregation;
import io.qfc.format.compute.aggregate.GroupTable;
import io.qfc.format.compute.aggregate.MinMax;
import io.qfc.format.compute.aggregate.Sum;
import io.qfc.format.expression.LikePattern;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.ValueRange;
import io.qfc.format.expression.ValueSet;
import io.qfc.format.file.QfcFile;
import io.qfc.format.file.QfcWriter;
import io.qfc.format.file.WriterOptions;
import io.qfc.format.scan.ScanRequest;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Field;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.schema.Schema;
import io.qfc.format.segment.ByteSource;
import io.qfc.plugin.config.ScanConfig;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

import static io.airlift.slice.Slices.utf8Slice;

/// Scans a generated file in memory while the server starts. Until the JVM has compiled them, the vector kernels run many
/// times slower than plain loops, and the first queries would otherwise pay for that.
public final class ScanWarmUp
{
    private static final Logger log = Logger.get(ScanWarmUp.class);

    private static final int ROWS = 1 << 16;
    private static final int ROUNDS = 150;
    /// A JVM that is short of cores gives up after this time.
    private static final Duration MAX_TIME = Duration.ofSeconds(5);
    private static final int OPTIMISING_TIER = 4;

    private static final DataType INTEGER = DataType.Primitive.INT64;
    private static final DataType FLOAT = DataType.Primitive.FLOAT64;
    private static final DataType TEXT = DataType.Utf8.UNBOUNDED;

    /// The columns get the encodings that most tables have.
    private static final List<DataType> TYPES = List.of(INTEGER, INTEGER, INTEGER, FLOAT, TEXT, TEXT);
    private static final int RISING = 0;
    private static final int NARROW = 1;
    private static final int WIDE = 2;
    private static final int PRICE = 3;
    private static final int CATEGORY = 4;
    private static final int FREE_TEXT = 5;

    /// The catalogs of a server share the plugin's classes, and so their compiled code.
    private static final AtomicBoolean STARTED = new AtomicBoolean();

    private final boolean enabled;
    private final Thread thread = Thread.ofPlatform().daemon().name("qfc-warm-up").unstarted(ScanWarmUp::runQuietly);

    @Inject
    public ScanWarmUp(ScanConfig config)
    {
        this.enabled = config.isWarmUpEnabled();
    }

    @PostConstruct
    public void start()
    {
        if (enabled && hasOptimisingCompiler() && !STARTED.getAndSet(true)) {
            thread.start();
        }
    }

    @PreDestroy
    public void stop()
    {
        thread.interrupt();
    }

    /// No other compiler turns the kernels into vector instructions, however long they run.
    private static boolean hasOptimisingCompiler()
    {
        VMOption lastTier = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).getVMOption("TieredStopAtLevel");
        return Integer.parseInt(lastTier.getValue()) >= OPTIMISING_TIER;
    }

    private static void runQuietly()
    {
        try {
            ByteSource source = generateFile();
            Stopwatch stopwatch = Stopwatch.createStarted();
            for (int round = 0; round < ROUNDS && stopwatch.elapsed().compareTo(MAX_TIME) < 0 && !Thread.currentThread().isInterrupted(); round++) {
                runRound(source);
            }
        }
        catch (IOException | RuntimeException e) {
            if (!Thread.currentThread().isInterrupted()) {
                log.warn(e, "Cannot warm up the scan, so the first queries will be slower");
            }
        }
    }

    static ByteSource generateFile()
            throws IOException
    {
        Random random = new Random(1);
        RecordBatch rows = RecordBatch.of(
                numbers(row -> 1000L * row + random.nextInt(1000)),
                numbers(_ -> random.nextInt(50)),
                numbers(_ -> random.nextInt(1 << 20)),
                numbers(_ -> Double.doubleToRawLongBits(random.nextInt(1_000_000) / 100.0)),
                texts(_ -> "category " + random.nextInt(7)),
                texts(_ -> "/product/%s/review/%s".formatted(random.nextInt(5000), random.nextInt(5000))));

        DynamicSliceOutput output = new DynamicSliceOutput(0);
        QfcWriter writer = QfcWriter.create(output, Schema.of(Streams.mapWithIndex(TYPES.stream(), (type, column) -> Field.of("column" + column, type)).toList()), WriterOptions.defaults());
        writer.write(rows);
        writer.finish();
        return ByteSource.of("warm-up", output.slice());
    }

    private static FlatArray numbers(IntToLongFunction value)
    {
        return new LongArray(IntStream.range(0, ROWS).mapToLong(value).toArray(), null);
    }

    private static FlatArray texts(IntFunction<String> value)
    {
        return ColumnArrays.of(PhysicalType.BINARY, IntStream.range(0, ROWS).mapToObj(row -> Scalar.of(utf8Slice(value.apply(row)))).toList());
    }

    /// Decodes and groups the rows that pass each of a few filters.
    ///
    /// @return how many rows passed each
    static List<Long> runRound(ByteSource source)
            throws IOException
    {
        QfcFile file = QfcFile.open(source);
        List<RowPredicate> filters = List.of(
                RowPredicate.TRUE,
                isBelow(RISING, Scalar.of(500L * ROWS)),
                isBelow(NARROW, Scalar.of(10)),
                isBelow(WIDE, Scalar.of(1 << 14)),
                isBelow(CATEGORY, Scalar.of(utf8Slice("category 3"))),
                RowPredicate.test(FieldPath.of(FREE_TEXT), TEXT, LikePattern.compile("%77/review%", Optional.empty(), false).orElseThrow()));

        List<Long> rowCounts = new ArrayList<>();
        for (RowPredicate filter : filters) {
            List<GroupTable> tables = List.of(groupBy(), groupBy(CATEGORY), groupBy(NARROW, CATEGORY));
            AtomicLong rowCount = new AtomicLong();
            file.scan(source, ScanRequest.of(file.schema()).withFilter(filter)).forEach(batch -> {
                tables.forEach(table -> table.add(batch));
                rowCount.addAndGet(batch.load().rowCount());
            });
            rowCounts.add(rowCount.get());
        }
        return rowCounts;
    }

    private static RowPredicate isBelow(int column, Scalar limit)
    {
        return RowPredicate.test(FieldPath.of(column), TYPES.get(column), ValueSet.of(TYPES.get(column), ValueRange.below(limit, false)));
    }

    private static GroupTable groupBy(Integer... keys)
    {
        List<Aggregate> aggregates = List.of(
                Aggregate.COUNT_ROWS,
                Aggregate.of(Sum.bind(List.of(INTEGER)).orElseThrow(), WIDE),
                Aggregate.of(Sum.bind(List.of(FLOAT)).orElseThrow(), PRICE),
                Aggregate.of(MinMax.max(INTEGER), RISING));
        return new GroupTable(new Aggregation(TYPES, List.of(keys), aggregates));
    }
}
