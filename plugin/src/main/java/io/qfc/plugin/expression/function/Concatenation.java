package io.qfc.plugin.expression.function;

import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.Statistic;
import io.qfc.plugin.plan.ScanExpression;
import io.trino.spi.TrinoException;
import io.trino.spi.block.PageBuilderStatus;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

import static io.trino.spi.StandardErrorCode.INVALID_FUNCTION_ARGUMENT;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static java.lang.Math.toIntExact;

/// `concat` and `||` of `varchar`s.
///
/// A batch holds the results for thousands of rows, so this is taken only of text that is short on average.
public record Concatenation()
        implements ScanFunction
{
    /// The engine refuses a longer result. A column's statistics lack its greatest length, so the planner has to prove this bound.
    public static final int MAX_RESULT_BYTES = PageBuilderStatus.DEFAULT_MAX_PAGE_SIZE_IN_BYTES;

    private static final int MAX_MEAN_BYTES = 256;
    private static final int MAX_BATCH_BYTES = 256 << 20;

    static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        return call.function().equals("concat") && call.type().equals(VARCHAR) ? Optional.of(new BoundFunction(new Concatenation(), call.arguments())) : Optional.empty();
    }

    @Override
    public DataType resultType()
    {
        return DataType.Utf8.UNBOUNDED;
    }

    @Override
    public boolean cannotFail(List<ColumnStatistics> arguments)
    {
        long knownBytes = arguments.stream().mapToLong(argument -> argument.valueBytes().boundValue().orElse(0L)).sum();
        return knownBytes <= MAX_MEAN_BYTES * arguments.getFirst().rowCount();
    }

    @Override
    public ColumnArray apply(List<ColumnArray> arguments)
    {
        int rowCount = arguments.getFirst().length();
        long totalBytes = arguments.stream().mapToLong(argument -> argument.valueBytes(0, rowCount)).sum();
        if (totalBytes > MAX_BATCH_BYTES) {
            throw new TrinoException(INVALID_FUNCTION_ARGUMENT, "Concatenated string is too large");
        }

        List<BinaryArray> parts = arguments.stream().map(argument -> (BinaryArray) argument.flatten()).toList();
        byte[] data = new byte[toIntExact(totalBytes)];
        int[] offsets = new int[rowCount + 1];
        int end = 0;
        for (int row = 0; row < rowCount; row++) {
            for (BinaryArray part : parts) {
                System.arraycopy(part.data(), part.offsets()[row], data, end, part.valueLength(row));
                end += part.valueLength(row);
            }
            offsets[row + 1] = end;
        }

        long[] validity = null;
        for (BinaryArray part : parts) {
            validity = Bitmaps.intersect(validity, part.validity());
        }
        return new BinaryArray(Arrays.copyOf(data, end), offsets, validity);
    }

    @Override
    public ColumnStatistics statistics(List<ColumnStatistics> arguments)
    {
        ColumnStatistics counts = Operands.resultStatistics(arguments, Statistic.exact(0L), Bounds.UNKNOWN);
        Statistic<Long> bytes = arguments.stream().map(ColumnStatistics::valueBytes).reduce(Statistic.bound(0L), (left, right) -> left.combine(right, Long::sum));
        return new ColumnStatistics(counts.rowCount(), counts.nullCount(), counts.nanCount(), counts.min(), counts.max(), Statistic.unknown(), bytes);
    }
}
