package io.qfc.format.encoding;

import io.qfc.format.array.Codes;
import io.qfc.format.array.RowMask;
import io.qfc.format.expression.LongRanges;
import io.qfc.format.expression.Verdict;

import java.util.IdentityHashMap;
import java.util.function.Consumer;

import static io.qfc.format.bytes.CorruptDataException.corrupt;

/// The stored codes of a dictionary: checks them against its size, and filters them by its entries.
final class DictionaryCodes
{
    /// Dynamic filters make new predicates as a scan goes on, so the cache needs a bound.
    private static final int MAX_CACHED_PREDICATES = 16;

    private final EncodedIntegers stored;
    private final int entryCount;
    private final IdentityHashMap<Object, LongRanges> passingCodes = new IdentityHashMap<>();
    private long passingBytes;

    DictionaryCodes(EncodedIntegers stored, int entryCount)
    {
        this.stored = stored;
        this.entryCount = entryCount;
    }

    /// The unchecked codes.
    EncodedIntegers stored()
    {
        return stored;
    }

    int get(int row)
    {
        return check(new int[] {(int) stored.get(row)}, 1, entryCount)[0];
    }

    int[] check(int[] codes, int count)
    {
        return check(codes, count, entryCount);
    }

    /// Returns `codes` if the first `count` are all from zero up to `limit`.
    static int[] check(int[] codes, int count, int limit)
    {
        if (!Codes.areBelow(codes, count, limit)) {
            throw corrupt("a code is outside its table of %s entries", limit);
        }
        return codes;
    }

    /// @param test stands for `refineEntries`, which runs only the first time that this object is seen
    void refine(Object test, Consumer<RowMask> refineEntries, int offset, RowMask mask)
    {
        if (mask.isEmpty()) {
            return;
        }
        LongRanges passing = passingCodes.get(test);
        if (passing == null) {
            RowMask entries = RowMask.all(entryCount);
            refineEntries.accept(entries);
            passing = LongRanges.of(entries);
            if (passingCodes.size() == MAX_CACHED_PREDICATES) {
                passingCodes.clear();
                passingBytes = 0;
            }
            passingCodes.put(test, passing);
            passingBytes += 2L * Long.BYTES * passing.rangeCount();
        }
        Verdict verdict = passing.judge(0, entryCount - 1);
        if (verdict == Verdict.NONE) {
            mask.clear();
        }
        else if (verdict != Verdict.ALL) {
            stored.refine(passing, offset, mask);
        }
    }

    long retainedBytes()
    {
        return stored.retainedBytes() + passingBytes;
    }
}
