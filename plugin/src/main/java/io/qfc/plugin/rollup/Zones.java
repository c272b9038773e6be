package io.qfc.plugin.rollup;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.WideArray;
import io.qfc.format.array.ZonedTimes;
import io.qfc.format.schema.DataType;

/// The time zone of each value, as a key. Instants of different zones lie in different local days, so a rollup keeps them apart.
final class Zones
{
    static final DataType TYPE = DataType.Primitive.INT32;

    private Zones() {}

    static boolean isZoned(DataType type)
    {
        return type instanceof DataType.Timestamp timestamp && timestamp.zoned();
    }

    /// The key of each value's zone. It is that of UTC for nulls, and for a type without zones.
    static ColumnArray of(DataType type, ColumnArray values)
    {
        ColumnArray utc = ColumnArrays.constant(TYPE, Scalar.of(ZonedTimes.UTC), values.length());
        if (!isZoned(type)) {
            return utc;
        }
        FlatArray times = values.flatten();
        int[] zones = new int[times.length()];
        boolean allUtc = true;
        for (int row = 0; row < zones.length; row++) {
            long packed = times instanceof WideArray wide ? wide.high(row) : ((LongArray) times).values()[row];
            zones[row] = times.isNull(row) ? ZonedTimes.UTC : ZonedTimes.zone(packed);
            allUtc &= zones[row] == ZonedTimes.UTC;
        }
        return allUtc ? utc : new IntArray(zones, null);
    }
}
