package io.qfc.format.encoding;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.expression.ValuePredicate;

/// A parsed view over the bytes of a stored array, for use by one thread.
///
/// Structure is validated on opening and values when they are first needed, so any method may throw a
/// [io.qfc.format.bytes.FormatException]. Decoded arrays never share memory with the stored bytes,
/// and their buffers are never written again.
public interface EncodedArray
{
    int length();

    ColumnArray decode(int offset, int length);

    /// Decodes the selected rows among the `mask.length()` rows from `offset` on.
    ColumnArray decode(int offset, RowMask mask);

    /// Removes from `mask`, which covers the rows from `offset` on, the rows that fail. Never adds a row.
    default void refine(ValuePredicate predicate, int offset, RowMask mask)
    {
        if (Selections.isDense(mask)) {
            predicate.refine(decode(offset, mask.length()), mask);
        }
        else if (!mask.isEmpty()) {
            mask.retainSelected(predicate.matches(decode(offset, mask)));
        }
    }

    /// The cascade of encodings, such as `dictionary(bitpacked, fsst(bitpacked, bitpacked))`.
    String describe();

    /// The memory now held besides the stored bytes. It grows as parts are decoded and kept.
    long retainedBytes();
}
