package io.qfc.format.statistics;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.array.Scalar;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.schema.DataType;

import java.math.BigInteger;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;

import static io.qfc.format.bytes.CorruptDataException.corrupt;

/// The stored form of [ColumnStatistics]. It is sparse: what is not written is unknown.
///
/// ```text
/// statistics = uvar rowCount | u8 flags | uvar count | count x (uvar tag | blob value)
/// flags      = bit 0: no nulls; bit 1: no NaN
/// tag        = 1 null count, 2 NaN count, 5 value bytes: u8 exact | uvar
///              3 bounds: u8 exact | scalar min | u8 exact | scalar max
///              4 sum: big-endian two's complement
/// scalar     = u8 1 | svar;  u8 2 | svar high | svar low;  u8 3 | blob
/// ```
/// A reader skips tags that it does not know.
public final class StatisticsCodec
{
    private static final int NO_NULLS = 1;
    private static final int NO_NAN = 2;

    private static final int NULL_COUNT = 1;
    private static final int NAN_COUNT = 2;
    private static final int BOUNDS = 3;
    private static final int SUM = 4;
    private static final int VALUE_BYTES = 5;

    private static final int NARROW = 1;
    private static final int WIDE = 2;
    private static final int BYTES = 3;

    private static final Statistic<Long> ZERO = Statistic.exact(0L);

    private StatisticsCodec() {}

    public static void write(ColumnStatistics statistics, ByteWriter out)
    {
        Map<Integer, ByteWriter> entries = new TreeMap<>();
        IntFunction<ByteWriter> entry = tag -> entries.computeIfAbsent(tag, _ -> new ByteWriter());
        int flags = (statistics.nullCount().equals(ZERO) ? NO_NULLS : 0) | (statistics.nanCount().equals(ZERO) ? NO_NAN : 0);
        if ((flags & NO_NULLS) == 0) {
            writeCount(statistics.nullCount(), NULL_COUNT, entry);
        }
        if ((flags & NO_NAN) == 0) {
            writeCount(statistics.nanCount(), NAN_COUNT, entry);
        }
        if (!statistics.isAllNull()) {
            writeCount(statistics.valueBytes(), VALUE_BYTES, entry);
            statistics.sum().exactValue().ifPresent(sum -> entry.apply(SUM).writeSlice(Slices.wrappedBuffer(sum.toByteArray())));
        }
        if (statistics.min().boundValue().isPresent() && statistics.max().boundValue().isPresent()) {
            writeBound(statistics.min(), entry.apply(BOUNDS));
            writeBound(statistics.max(), entry.apply(BOUNDS));
        }

        out.writeVarint(statistics.rowCount());
        out.writeByte(flags);
        out.writeVarint(entries.size());
        entries.forEach((tag, value) -> {
            out.writeVarint(tag);
            out.writeBlob(value.toSlice());
        });
    }

    private static void writeCount(Statistic<Long> count, int tag, IntFunction<ByteWriter> entry)
    {
        count.boundValue().ifPresent(value -> {
            entry.apply(tag).writeByte(count instanceof Statistic.Exact ? 1 : 0);
            entry.apply(tag).writeVarint(value);
        });
    }

    private static void writeBound(Statistic<Scalar> bound, ByteWriter out)
    {
        out.writeByte(bound instanceof Statistic.Exact ? 1 : 0);
        writeScalar(bound.boundValue().orElseThrow(), out);
    }

    public static void writeScalar(Scalar scalar, ByteWriter out)
    {
        switch (scalar) {
            case Scalar.Narrow(long value) -> {
                out.writeByte(NARROW);
                out.writeSignedVarint(value);
            }
            case Scalar.Wide(long high, long low) -> {
                out.writeByte(WIDE);
                out.writeSignedVarint(high);
                out.writeSignedVarint(low);
            }
            case Scalar.Bytes(Slice value) -> {
                out.writeByte(BYTES);
                out.writeBlob(value);
            }
        }
    }

    /// Reads the statistics of a column of `type`.
    public static ColumnStatistics read(DataType type, ByteReader in)
    {
        long rowCount = in.readLongCount("the row count of statistics", Long.MAX_VALUE);
        int flags = in.readUnsignedByte();
        Statistic<Long> nullCount = (flags & NO_NULLS) != 0 ? ZERO : Statistic.unknown();
        Statistic<Long> nanCount = (flags & NO_NAN) != 0 ? ZERO : Statistic.unknown();
        Statistic<Scalar> min = Statistic.unknown();
        Statistic<Scalar> max = Statistic.unknown();
        Statistic<BigInteger> sum = Statistic.unknown();
        Statistic<Long> valueBytes = Statistic.unknown();
        for (int entries = in.readCount("the number of statistics", in.remaining()); entries > 0; entries--) {
            int tag = in.readCount("a statistic's tag", Integer.MAX_VALUE);
            ByteReader value = new ByteReader(in.readBlob());
            switch (tag) {
                case NULL_COUNT -> nullCount = readCount("the null count", rowCount, value);
                case NAN_COUNT -> nanCount = readCount("the NaN count", rowCount, value);
                case VALUE_BYTES -> valueBytes = readCount("the size of values", Long.MAX_VALUE, value);
                case BOUNDS -> {
                    min = withPrecision(value.readUnsignedByte(), readScalar(type, value));
                    max = withPrecision(value.readUnsignedByte(), readScalar(type, value));
                }
                case SUM -> sum = Statistic.exact(new BigInteger(value.readSlice(Math.max(1, value.remaining())).getBytes()));
                default -> {}
            }
        }
        ColumnStatistics statistics = new ColumnStatistics(rowCount, nullCount, nanCount, min, max, sum, valueBytes);
        return statistics.isAllNull() ? ColumnStatistics.allNull(rowCount) : statistics;
    }

    private static Statistic<Long> readCount(String what, long maximum, ByteReader in)
    {
        return withPrecision(in.readUnsignedByte(), in.readLongCount(what, maximum));
    }

    private static <T> Statistic<T> withPrecision(int exact, T value)
    {
        return exact == 1 ? Statistic.exact(value) : Statistic.bound(value);
    }

    public static Scalar readScalar(DataType type, ByteReader in)
    {
        int kind = in.readUnsignedByte();
        return switch (type.physicalType()) {
            case BYTE, SHORT, INT, LONG -> {
                checkKind(type, kind, NARROW);
                yield Scalar.of(in.readSignedVarint());
            }
            case WIDE -> {
                checkKind(type, kind, WIDE);
                yield new Scalar.Wide(in.readSignedVarint(), in.readSignedVarint());
            }
            case BINARY -> {
                checkKind(type, kind, BYTES);
                yield Scalar.of(in.readBlob().copy());
            }
            case LIST, STRUCT -> throw corrupt("a scalar is stored for type %s", type);
        };
    }

    private static void checkKind(DataType type, int kind, int expected)
    {
        if (kind != expected) {
            throw corrupt("a scalar of kind %s is stored for type %s", kind, type);
        }
    }
}
