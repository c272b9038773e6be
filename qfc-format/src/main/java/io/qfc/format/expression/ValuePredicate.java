package io.qfc.format.expression;

import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.List;
import java.util.Optional;

/// A test of one value, which may be null. Implementations are immutable and thread-safe, and
/// cannot fail, since they also see values of unselected rows and unused dictionary entries.
public interface ValuePredicate
{
    /// Removes from `mask` the rows that fail. Never adds a row.
    void refineFlat(FlatArray values, RowMask mask);

    /// Judges rows by their statistics alone.
    Verdict judge(ColumnStatistics statistics);

    /// Like [#refineFlat], but tests a constant once, and a small dictionary once for each entry.
    default void refine(ColumnArray values, RowMask mask)
    {
        switch (values) {
            case FlatArray flat -> refineFlat(flat, mask);
            case ConstantArray constant -> {
                if (matches(constant.value()).isEmpty()) {
                    mask.clear();
                }
            }
            case DictionaryArray coded when coded.dictionary().length() > mask.count() -> mask.retainSelected(matches(coded.select(mask).flatten()));
            case DictionaryArray coded -> mask.retain(Bitmaps.take(matches(coded.dictionary()).words(), coded.codes()));
        }
    }

    /// The rows that pass.
    default RowMask matches(ColumnArray values)
    {
        RowMask mask = RowMask.all(values.length());
        refine(values, mask);
        return mask;
    }

    /// The [ValueHash] of every value that can pass, if they are few and null is not among them.
    default Optional<List<Long>> candidateHashes()
    {
        return Optional.empty();
    }
}
