package io.qfc.format.expression;

import com.google.common.math.LongMath;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;

import static java.lang.Math.toIntExact;

/// Applies a function to successive batches, once for each dictionary entry where the arguments allow that.
/// They do if all of them are constant or coded, and the coded ones have the same codes or few combinations of
/// entries. For use by one thread.
final class MemoizingFunction
{
    private static final int MAX_COMBINATIONS = 1 << 16;

    private final ScalarFunction function;

    /// The dictionary or the constant of each argument in the last such batch. Arrays are equal by identity.
    private List<FlatArray> lastEntries = List.of();
    private boolean lastSharedCodes;
    private long rowsWithLastEntries;
    private @Nullable FlatArray lastResults;

    MemoizingFunction(ScalarFunction function)
    {
        this.function = function;
    }

    ColumnArray apply(List<ColumnArray> arguments)
    {
        List<DictionaryArray> coded = new ArrayList<>();
        List<FlatArray> entries = new ArrayList<>(arguments.size());
        for (ColumnArray argument : arguments) {
            switch (argument) {
                case ConstantArray constant -> entries.add(constant.value());
                case DictionaryArray dictionary -> {
                    coded.add(dictionary);
                    entries.add(dictionary.dictionary());
                }
                case FlatArray _ -> {
                    return applyToRows(arguments);
                }
            }
        }

        boolean sharedCodes = coded.stream().allMatch(next -> haveSameCodes(coded.getFirst(), next));
        long entryCount = (sharedCodes ? coded.stream().limit(1) : coded.stream()).mapToLong(next -> next.dictionary().length()).reduce(1, LongMath::saturatedMultiply);
        if (!sharedCodes && entryCount > MAX_COMBINATIONS) {
            return applyToRows(arguments);
        }

        int rowCount = arguments.getFirst().length();
        if (!entries.equals(lastEntries) || sharedCodes != lastSharedCodes) {
            lastEntries = entries;
            lastSharedCodes = sharedCodes;
            rowsWithLastEntries = 0;
            lastResults = null;
        }
        rowsWithLastEntries += rowCount;
        if (lastResults == null) {
            // Waiting until the rows have cost as much as the dictionary will, never costs more than twice the better choice.
            if (rowsWithLastEntries < entryCount) {
                return applyToRows(arguments);
            }
            lastResults = applyToEntries(arguments, toIntExact(entryCount), sharedCodes);
        }
        if (coded.isEmpty()) {
            return new ConstantArray(lastResults, rowCount);
        }
        return new DictionaryArray(sharedCodes ? coded.getFirst().codes() : combineCodes(coded), lastResults);
    }

    /// Numbers the combinations of entries like digits, of which the first argument's is the lowest.
    private static int[] combineCodes(List<DictionaryArray> coded)
    {
        int[] combined = new int[coded.getFirst().length()];
        int stride = 1;
        for (DictionaryArray argument : coded) {
            int[] codes = argument.codes();
            for (int row = 0; row < combined.length; row++) {
                combined[row] += stride * codes[row];
            }
            stride *= argument.dictionary().length();
        }
        return combined;
    }

    private static boolean haveSameCodes(DictionaryArray left, DictionaryArray right)
    {
        return left.codes() == right.codes() && left.dictionary().length() == right.dictionary().length();
    }

    private ColumnArray applyToRows(List<ColumnArray> arguments)
    {
        return function.apply(arguments.stream().map(MemoizingFunction::withoutLargeDictionary).toList());
    }

    /// A function may work on the whole dictionary of a coded argument.
    private static ColumnArray withoutLargeDictionary(ColumnArray argument)
    {
        return argument instanceof DictionaryArray coded && coded.dictionary().length() > coded.length() ? coded.flatten() : argument;
    }

    private FlatArray applyToEntries(List<ColumnArray> arguments, int entryCount, boolean sharedCodes)
    {
        List<ColumnArray> entries = new ArrayList<>();
        int stride = 1;
        for (ColumnArray argument : arguments) {
            if (!(argument instanceof DictionaryArray coded)) {
                entries.add(new ConstantArray(((ConstantArray) argument).value(), entryCount));
            }
            else if (sharedCodes) {
                entries.add(coded.dictionary());
            }
            else {
                int[] digits = new int[entryCount];
                for (int combination = 0; combination < entryCount; combination++) {
                    digits[combination] = combination / stride % coded.dictionary().length();
                }
                entries.add(coded.dictionary().take(digits));
                stride *= coded.dictionary().length();
            }
        }
        return function.apply(entries).flatten();
    }

    long retainedBytes()
    {
        return lastResults == null ? 0 : lastResults.retainedBytes();
    }
}
