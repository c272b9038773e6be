package io.qfc.format.expression;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;

/// Applies a function to successive batches, once for each dictionary entry where the arguments allow that.
/// They do if all of them are constant or coded, and the coded ones have the same codes. For use by one thread.
final class MemoizingFunction
{
    private final ScalarFunction function;

    /// The dictionary or the constant of each argument in the last such batch. Arrays are equal by identity.
    private List<FlatArray> lastEntries = List.of();
    private long rowsWithLastEntries;
    private @Nullable FlatArray lastResults;

    MemoizingFunction(ScalarFunction function)
    {
        this.function = function;
    }

    ColumnArray apply(List<ColumnArray> arguments)
    {
        DictionaryArray coded = null;
        List<FlatArray> entries = new ArrayList<>(arguments.size());
        for (ColumnArray argument : arguments) {
            if (argument instanceof ConstantArray constant) {
                entries.add(constant.value());
            }
            else if (argument instanceof DictionaryArray next && (coded == null || haveSameCodes(coded, next))) {
                coded = next;
                entries.add(next.dictionary());
            }
            else {
                return applyToRows(arguments);
            }
        }

        int rowCount = arguments.getFirst().length();
        int entryCount = coded == null ? 1 : coded.dictionary().length();
        if (!entries.equals(lastEntries)) {
            lastEntries = entries;
            rowsWithLastEntries = 0;
            lastResults = null;
        }
        rowsWithLastEntries += rowCount;
        if (lastResults == null) {
            // Waiting until the rows have cost as much as the dictionary will, never costs more than twice the better choice.
            if (rowsWithLastEntries < entryCount) {
                return applyToRows(arguments);
            }
            lastResults = applyToEntries(arguments, entryCount);
        }
        return coded == null ? new ConstantArray(lastResults, rowCount) : new DictionaryArray(coded.codes(), lastResults);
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

    private FlatArray applyToEntries(List<ColumnArray> arguments, int entryCount)
    {
        List<ColumnArray> entries = arguments.stream()
                .<ColumnArray>map(argument -> argument instanceof DictionaryArray coded ? coded.dictionary() : new ConstantArray(((ConstantArray) argument).value(), entryCount))
                .toList();
        return function.apply(entries).flatten();
    }

    long retainedBytes()
    {
        return lastResults == null ? 0 : lastResults.retainedBytes();
    }
}
