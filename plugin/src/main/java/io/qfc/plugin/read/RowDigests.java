package io.qfc.plugin.read;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.ListArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.StructArray;
import io.qfc.format.array.WideArray;

import java.util.List;
import java.util.stream.IntStream;

/// Digests of whole rows, which are equal exactly when all the rows' values are, bit for bit. SQL's equality would not do:
/// it takes the two zeros for one, and has no answer for nulls.
final class RowDigests
{
    private final List<Feeder> columns;

    /// Gives one row of a column to a hasher.
    private interface Feeder
    {
        void feed(int row, Hasher hasher);
    }

    RowDigests(RecordBatch rows)
    {
        this.columns = rows.columns().stream().map(RowDigests::feederOf).toList();
    }

    HashCode of(int row)
    {
        Hasher hasher = Hashing.sha256().newHasher();
        columns.forEach(column -> column.feed(row, hasher));
        return hasher.hash();
    }

    private static Feeder feederOf(ColumnArray column)
    {
        FlatArray values = column.flatten();
        Feeder present = switch (values) {
            case StructArray struct -> {
                List<Feeder> members = struct.members().stream().map(RowDigests::feederOf).toList();
                yield (row, hasher) -> members.forEach(member -> member.feed(row, hasher));
            }
            case ListArray list -> {
                Feeder elements = feederOf(list.elements());
                yield (row, hasher) -> {
                    hasher.putInt(list.offsets()[row + 1] - list.offsets()[row]);
                    IntStream.range(list.offsets()[row], list.offsets()[row + 1]).forEach(element -> elements.feed(element, hasher));
                };
            }
            case BinaryArray texts -> (row, hasher) -> hasher.putInt(texts.get(row).length()).putBytes(texts.get(row).toByteBuffer());
            case WideArray wide -> (row, hasher) -> hasher.putLong(wide.high(row)).putLong(wide.low(row));
            case IntegerArray narrow -> (row, hasher) -> hasher.putLong(narrow.get(row));
        };
        return (row, hasher) -> {
            hasher.putBoolean(values.isNull(row));
            if (!values.isNull(row)) {
                present.feed(row, hasher);
            }
        };
    }
}
