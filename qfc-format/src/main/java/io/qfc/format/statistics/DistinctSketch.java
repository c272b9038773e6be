package io.qfc.format.statistics;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueHash;
import io.qfc.format.bytes.CorruptDataException;
import io.qfc.format.schema.DataType;
import org.apache.datasketches.hll.HllSketch;
import org.apache.datasketches.hll.HllUnion;
import org.apache.datasketches.hll.TgtHllType;
import org.jspecify.annotations.Nullable;

import java.util.function.Supplier;
import java.util.stream.IntStream;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

/// An immutable, mergeable estimate of the number of distinct non-null values: a DataSketches
/// HyperLogLog of their [ValueHash]es, stored in that library's compact form.
public final class DistinctSketch
{
    /// 2,048 registers: about 1 kB, with a standard error of 2.3%.
    private static final int LOG_REGISTERS = 11;
    private static final int MODE_MASK = 3;
    private static final int SET_MODE = 1;
    private static final int REGISTER_MODE = 2;

    private final Slice bytes;

    private DistinctSketch(Slice bytes)
    {
        this.bytes = bytes;
    }

    /// The bytes are checked when the sketch is first used.
    public static DistinctSketch fromBytes(Slice bytes)
    {
        return new DistinctSketch(bytes.copy());
    }

    /// The sketch of a column that holds only `value`.
    public static DistinctSketch constant(DataType type, @Nullable Scalar value)
    {
        Builder builder = new Builder(type);
        builder.add(ColumnArrays.constant(type, value, 1));
        return builder.build();
    }

    public static DistinctSketch union(Iterable<DistinctSketch> sketches)
    {
        return guarded(() -> {
            HllUnion union = new HllUnion(LOG_REGISTERS);
            sketches.forEach(sketch -> union.update(sketch.parse()));
            return of(union.getResult(TgtHllType.HLL_4));
        });
    }

    private static DistinctSketch of(HllSketch sketch)
    {
        return new DistinctSketch(Slices.wrappedBuffer(sketch.toCompactByteArray()));
    }

    public Slice toBytes()
    {
        return bytes;
    }

    /// The estimate, which depends only on the set of values: not on their order, nor on how they were divided among files.
    public double estimate()
    {
        return guarded(() -> {
            double estimate = parse().getCompositeEstimate();
            checkArgument(estimate >= 0 && Double.isFinite(estimate), "wrong sums of registers");
            return estimate;
        });
    }

    /// The library reports damage with all kinds of exceptions, and some only once sketches are merged.
    private static <T> T guarded(Supplier<T> action)
    {
        try {
            return action.get();
        }
        catch (RuntimeException | AssertionError e) {
            throw new CorruptDataException("a distinct-count sketch is damaged", e);
        }
    }

    /// The library allocates by the sizes in its header.
    private HllSketch parse()
    {
        int entries = switch (bytes.getByte(7) & MODE_MASK) {
            case SET_MODE -> bytes.getInt(8);
            case REGISTER_MODE -> bytes.getInt(36);
            default -> bytes.getUnsignedByte(6);
        };
        checkArgument(bytes.getByte(3) == LOG_REGISTERS && bytes.getUnsignedByte(4) <= LOG_REGISTERS, "wrong number of registers");
        checkArgument(entries >= 0 && entries <= bytes.length() / Integer.BYTES, "wrong number of entries");
        return HllSketch.heapify(bytes.getBytes());
    }

    @Override
    public boolean equals(Object other)
    {
        return other instanceof DistinctSketch sketch && bytes.equals(sketch.bytes);
    }

    @Override
    public int hashCode()
    {
        return bytes.hashCode();
    }

    public static final class Builder
    {
        private final DataType type;
        private final HllSketch sketch = new HllSketch(LOG_REGISTERS, TgtHllType.HLL_8);
        /// Spares most repeated numbers from being hashed twice, here and in the sketch.
        private final SeenNumbers seen = new SeenNumbers();

        /// @param type a scalar type
        public Builder(DataType type)
        {
            this.type = requireNonNull(type, "type is null");
        }

        public void add(ColumnArray array)
        {
            FlatArray values = switch (array) {
                case ConstantArray constant -> constant.value().slice(0, Math.min(1, constant.length()));
                case DictionaryArray coded -> coded.dictionary().length() < coded.length() ? usedEntries(coded) : coded.flatten();
                case FlatArray flat -> flat;
            };
            RowMask present = RowMask.all(values.length());
            present.retain(values.validity());
            ColumnArray candidates = values.select(present);
            if (candidates instanceof IntegerArray integers) {
                candidates = integers.select(seen.add(integers));
            }
            for (long hash : ValueHash.of(type, candidates)) {
                sketch.update(hash);
            }
        }

        private static FlatArray usedEntries(DictionaryArray coded)
        {
            boolean[] used = new boolean[coded.dictionary().length()];
            for (int code : coded.codes()) {
                used[code] = true;
            }
            return coded.dictionary().take(IntStream.range(0, used.length).filter(code -> used[code]).toArray());
        }

        public long retainedBytes()
        {
            return seen.retainedBytes() + sketch.getUpdatableSerializationBytes();
        }

        public DistinctSketch build()
        {
            return of(sketch.copyAs(TgtHllType.HLL_4));
        }
    }
}
