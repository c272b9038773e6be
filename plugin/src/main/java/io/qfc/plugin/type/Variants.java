package io.qfc.plugin.type;

import io.airlift.slice.DynamicSliceOutput;
import io.airlift.slice.Slice;
import io.qfc.format.array.BinaryArray;
import io.qfc.format.bytes.CorruptDataException;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.ValueBlock;
import io.trino.spi.block.VariantBlock;
import io.trino.spi.type.VariantType;
import io.trino.spi.variant.Metadata;
import io.trino.spi.variant.Variant;
import org.jspecify.annotations.Nullable;

/// Holds each variant as one opaque value.
///
/// Little-endian: `u32 metadataLength | metadata | value`, the last two in Parquet's variant encoding.
public final class Variants
{
    private Variants() {}

    static BinaryArray toArray(VariantBlock block, long @Nullable [] validity)
    {
        int rows = block.getPositionCount();
        DynamicSliceOutput output = new DynamicSliceOutput(rows * Integer.BYTES);
        int[] offsets = new int[rows + 1];
        for (int row = 0; row < rows; row++) {
            if (!block.isNull(row)) {
                Variant variant = block.getVariant(row);
                Slice metadata = variant.metadata().toSlice();
                output.writeInt(metadata.length());
                output.writeBytes(metadata);
                output.writeBytes(variant.data());
            }
            offsets[row + 1] = output.size();
        }
        return new BinaryArray(output.slice().getBytes(), offsets, validity);
    }

    static ValueBlock toBlock(BinaryArray array)
    {
        BlockBuilder builder = VariantType.VARIANT.createBlockBuilder(null, array.length());
        for (int row = 0; row < array.length(); row++) {
            if (array.isNull(row)) {
                builder.appendNull();
            }
            else {
                VariantType.VARIANT.writeObject(builder, parse(array.get(row)));
            }
        }
        return builder.buildValueBlock();
    }

    public static Variant parse(Slice bytes)
    {
        try {
            int metadataLength = bytes.getInt(0);
            int valueOffset = Integer.BYTES + metadataLength;
            return Variant.from(Metadata.from(bytes.slice(Integer.BYTES, metadataLength)), bytes.slice(valueOffset, bytes.length() - valueOffset));
        }
        catch (IndexOutOfBoundsException | IllegalArgumentException e) {
            throw new CorruptDataException("malformed variant of %s bytes".formatted(bytes.length()), e);
        }
    }
}
