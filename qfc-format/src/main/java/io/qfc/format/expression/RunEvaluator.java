package io.qfc.format.expression;

import com.google.common.collect.ImmutableList;
import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.array.WideArray;
import io.qfc.format.schema.DataType;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

import static io.qfc.format.expression.BlockBounds.BLOCK_ROWS;
import static java.util.Objects.requireNonNull;

/// Computes a chain of functions that ends in one that [forms buckets][ScalarFunction#formsBuckets], without visiting
/// every row. If the functions keep order, and the bounds of a block of rows fall into one bucket, so do all its rows.
/// Only the blocks in which a bucket ends are computed row by row. So rows need only be nearly in order, and several
/// ordered streams may take turns, as they do after a parallel load. For use by one thread.
final class RunEvaluator
{
    private static final int MAX_BATCHES_SKIPPED = 64;

    private final DataType inputType;
    private final List<Link> chain;
    /// After batches that were not in order, ever more are not even tried.
    private int batchesToSkip;
    private int nextSkip;

    /// A call of which one argument varies.
    ///
    /// @param constants the other arguments in order, each an array of one row
    record Link(ScalarFunction function, int varyingArgument, List<FlatArray> constants)
    {
        FlatArray apply(FlatArray values)
        {
            if (values.length() == 0) {
                return ColumnArrays.nulls(function.resultType(), 0);
            }
            List<ColumnArray> arguments = new ArrayList<>();
            constants.forEach(constant -> arguments.add(new ConstantArray(constant, values.length())));
            arguments.add(varyingArgument, values);
            return function.apply(arguments).flatten();
        }

        boolean keepsOrder(Scalar least, Scalar greatest)
        {
            return function.keepsOrder(arguments(least), arguments(greatest));
        }

        private List<Scalar> arguments(Scalar value)
        {
            List<Scalar> arguments = new ArrayList<>();
            constants.forEach(constant -> arguments.add(requireNonNull(constant.scalar(0))));
            arguments.add(varyingArgument, value);
            return arguments;
        }
    }

    /// @param inputType one that [BlockBounds] supports
    /// @param chain in the order of their application; no constant is null
    RunEvaluator(DataType inputType, List<Link> chain)
    {
        this.inputType = inputType;
        this.chain = ImmutableList.copyOf(chain);
    }

    /// Empty if the results are not proven to come in long runs.
    Optional<ColumnArray> evaluate(ColumnArray input)
    {
        if (!(input instanceof FlatArray values) || values.mayHaveNulls() || values.length() < 2 * BLOCK_ROWS) {
            return Optional.empty();
        }
        if (batchesToSkip > 0) {
            batchesToSkip--;
            return Optional.empty();
        }
        Optional<ColumnArray> results = BlockBounds.of(inputType, values).flatMap(bounds -> fillBlocks(values, applyChain(bounds)));
        batchesToSkip = results.isPresent() ? 0 : nextSkip;
        nextSkip = results.isPresent() ? 0 : Math.min(2 * nextSkip + 1, MAX_BATCHES_SKIPPED);
        return results;
    }

    /// The values, and what they have become after each link.
    private List<FlatArray> applyChain(FlatArray values)
    {
        List<FlatArray> stages = new ArrayList<>(List.of(values));
        chain.forEach(link -> stages.add(link.apply(stages.getLast())));
        return stages;
    }

    /// @param bounds those of the blocks, at each stage of the chain
    private Optional<ColumnArray> fillBlocks(FlatArray values, List<FlatArray> bounds)
    {
        if (bounds.stream().anyMatch(FlatArray::mayHaveNulls)) {
            return Optional.empty();
        }
        RowMask mixedRows = findMixedRows(bounds, values.length());
        if (mixedRows.count() > values.length() / 2) {
            return Optional.empty();
        }

        FlatArray boundResults = bounds.getLast();
        FlatArray mixedResults = applyChain(values.take(mixedRows.toRows())).getLast();
        if (mixedResults.mayHaveNulls()) {
            return Optional.empty();
        }
        DictionaryArray runs = toRuns(ColumnArrays.concat(List.of(boundResults, mixedResults)).flatten(), boundResults.length(), mixedRows);
        return Optional.of(runs.dictionary().length() == 1 ? new ConstantArray(runs.dictionary(), runs.length()) : runs);
    }

    /// The rows of the blocks that are not proven to lie in one bucket. Neighbouring blocks of one bucket share a proof.
    private RowMask findMixedRows(List<FlatArray> bounds, int rowCount)
    {
        FlatArray results = bounds.getLast();
        RowMask mixedRows = RowMask.all(rowCount);
        int first = 0;
        while (first < results.length()) {
            int end = first;
            while (end < results.length() && haveSameBits(results, first, end) && haveSameBits(results, first, end + 1)) {
                end += 2;
            }
            if (end > first && keepsOrder(bounds, first, end)) {
                int firstRow = first / 2 * BLOCK_ROWS;
                Bitmaps.clearRange(mixedRows.words(), firstRow, Math.min(rowCount, end / 2 * BLOCK_ROWS) - firstRow);
            }
            first = Math.max(end, first + 2);
        }
        return mixedRows;
    }

    /// Whether every function keeps order from the least to the greatest of some consecutive bounds.
    private boolean keepsOrder(List<FlatArray> bounds, int first, int end)
    {
        ValueOrder order = ValueOrder.of(inputType).orElseThrow();
        FlatArray inputs = bounds.getFirst();
        int least = first;
        int greatest = first;
        for (int bound = first + 1; bound < end; bound++) {
            least = order.compare(inputs, bound, inputs, least) < 0 ? bound : least;
            greatest = order.compare(inputs, bound, inputs, greatest) > 0 ? bound : greatest;
        }
        for (int link = 0; link < chain.size(); link++) {
            if (!chain.get(link).keepsOrder(requireNonNull(bounds.get(link).scalar(least)), requireNonNull(bounds.get(link).scalar(greatest)))) {
                return false;
            }
        }
        return true;
    }

    /// Gives each run of equal results one entry of a dictionary.
    ///
    /// @param results those of the blocks' bounds, and from `firstMixed` on, those of the mixed rows
    private static DictionaryArray toRuns(FlatArray results, int firstMixed, RowMask mixedRows)
    {
        int[] codes = new int[mixedRows.length()];
        int[] entries = new int[results.length()];
        int entryCount = 0;
        int nextMixed = firstMixed;
        int row = 0;
        while (row < codes.length) {
            boolean mixed = mixedRows.contains(row);
            int result = mixed ? nextMixed : 2 * (row / BLOCK_ROWS);
            if (entryCount == 0 || !haveSameBits(results, entries[entryCount - 1], result)) {
                entries[entryCount] = result;
                entryCount++;
            }
            int end = mixed ? row + 1 : Math.min(codes.length, row + BLOCK_ROWS);
            Arrays.fill(codes, row, end, entryCount - 1);
            nextMixed += mixed ? 1 : 0;
            row = end;
        }
        return new DictionaryArray(codes, results.take(Arrays.copyOf(entries, entryCount)));
    }

    private static boolean haveSameBits(FlatArray values, int left, int right)
    {
        if (values instanceof WideArray wide) {
            return wide.high(left) == wide.high(right) && wide.low(left) == wide.low(right);
        }
        return ((IntegerArray) values).get(left) == ((IntegerArray) values).get(right);
    }
}
