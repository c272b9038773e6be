package io.qfc.format.qfc1;

import com.google.common.base.Utf8;
import io.airlift.slice.Slice;
import io.qfc.format.array.Scalar;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.Statistic;
import io.qfc.format.statistics.StringBounds;
import org.jspecify.annotations.Nullable;

import static io.qfc.format.bytes.CorruptDataException.corrupt;

/// What the footer says of one chunk.
///
/// ```text
/// entry = u64 offset | u64 length | u8 encoding | uvar nulls | uvar rows | uvar distinct | bound min | bound max
/// bound = u8 0, or u8 (type tag + 1) | scalar
/// ```
/// The chunk's own tag decides its encoding. Bounds are whole values in the [order][Qfc1Type#compare] of version 1.
record ChunkEntry(long offset, long length, long nulls, long rows, long distinct, @Nullable Bound min, @Nullable Bound max)
{
    static ChunkEntry read(ByteReader in)
    {
        long offset = in.readLong();
        long length = in.readLong();
        ChunkEncoding.fromTag(in.readUnsignedByte());
        return new ChunkEntry(offset, length, in.readVarint(), in.readVarint(), in.readVarint(), readBound(in), readBound(in));
    }

    private static @Nullable Bound readBound(ByteReader in)
    {
        int tag = in.readUnsignedByte();
        if (tag == 0) {
            return null;
        }
        if (tag > Qfc1Type.UTF8.tag() + 1) {
            throw corrupt("unknown bound tag %s", tag);
        }
        Qfc1Type type = Qfc1Type.fromTag(tag - 1);
        Scalar value = switch (type) {
            case BOOLEAN -> Scalar.of(in.readUnsignedByte() == 0 ? 0 : 1);
            case INT64 -> Scalar.of(in.readSignedVarint());
            case FLOAT64 -> Scalar.of(in.readLong());
            case UTF8 -> Scalar.of(readText(in, "a bound"));
        };
        return new Bound(type, value);
    }

    static Slice readText(ByteReader in, String what)
    {
        Slice text = in.readBlob();
        if (!Utf8.isWellFormed(text.byteArray(), text.byteArrayOffset(), text.length())) {
            throw corrupt("%s is not valid UTF-8", what);
        }
        return text;
    }

    /// Whether the entry could describe a chunk of this type and size. One that could not is valid, but says nothing.
    boolean isCredible(Qfc1Type type, long groupRows)
    {
        if (rows != groupRows || nulls < 0 || nulls > rows || distinct < 0 || distinct > rows - nulls) {
            return false;
        }
        if (nulls == rows) {
            return min == null && max == null;
        }
        return distinct > 0 && min != null && max != null && min.type() == type && max.type() == type && !min.isAbove(max);
    }

    ColumnStatistics statistics(Qfc1Type type, long groupRows)
    {
        if (!isCredible(type, groupRows)) {
            return ColumnStatistics.unknown(groupRows);
        }
        if (min == null || max == null) {
            return ColumnStatistics.allNull(rows);
        }
        ColumnStatistics counts = new ColumnStatistics(rows, Statistic.exact(nulls), nanCount(min, max), Statistic.unknown(), Statistic.unknown(), Statistic.unknown(), Statistic.unknown());
        if (min.value() instanceof Scalar.Bytes(Slice least) && max.value() instanceof Scalar.Bytes(Slice greatest)) {
            return counts.withBounds(StringBounds.lower(type.dataType(), least), StringBounds.upper(type.dataType(), greatest));
        }
        // A NaN takes the place of the bound on the side of its sign, and so hides the extreme number there.
        // The zeros need no care: these bounds keep them apart as those of version 2 do, and predicates take them as equal.
        return counts.withBounds(
                min.isNaN() ? Statistic.unknown() : Statistic.exact(min.value()),
                max.isNaN() ? Statistic.unknown() : Statistic.exact(max.value()));
    }

    private Statistic<Long> nanCount(Bound least, Bound greatest)
    {
        if (!least.isNaN() && !greatest.isNaN()) {
            return Statistic.exact(0L);
        }
        // Every number lies between the NaNs of the two signs
        boolean onlyNaN = least.isNaN() && greatest.isNaN() && (least.bits() ^ greatest.bits()) >= 0;
        return onlyNaN ? Statistic.exact(rows - nulls) : Statistic.bound(rows - nulls);
    }

    /// An estimate of a row's size in memory. A few stored bytes may stand for many long values, of which the bounds are a sample.
    long bytesPerRow(long groupRows)
    {
        if (min != null && max != null && min.value() instanceof Scalar.Bytes(Slice least) && max.value() instanceof Scalar.Bytes(Slice greatest)) {
            return Integer.BYTES + Math.max(length / groupRows, (least.length() + greatest.length()) / 2);
        }
        return Math.max(Long.BYTES, length / groupRows);
    }

    record Bound(Qfc1Type type, Scalar value)
    {
        long bits()
        {
            return ((Scalar.Narrow) value).value();
        }

        boolean isNaN()
        {
            return type == Qfc1Type.FLOAT64 && Double.isNaN(Double.longBitsToDouble(bits()));
        }

        boolean isAbove(Bound other)
        {
            return value instanceof Scalar.Bytes(Slice text) && other.value instanceof Scalar.Bytes(Slice otherText)
                    ? text.compareTo(otherText) > 0
                    : type.sortKey(bits()) > type.sortKey(other.bits());
        }
    }
}
