package io.qfc.plugin.type;

import com.google.common.collect.Lists;
import io.airlift.slice.Slice;
import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.ByteArray;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntArray;
import io.qfc.format.array.ListArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.ShortArray;
import io.qfc.format.array.StructArray;
import io.qfc.format.array.WideArray;
import io.trino.spi.Page;
import io.trino.spi.block.ArrayBlock;
import io.trino.spi.block.Bitmap;
import io.trino.spi.block.Block;
import io.trino.spi.block.ByteArrayBlock;
import io.trino.spi.block.DictionaryBlock;
import io.trino.spi.block.Fixed12Block;
import io.trino.spi.block.Int128ArrayBlock;
import io.trino.spi.block.IntArrayBlock;
import io.trino.spi.block.LongArrayBlock;
import io.trino.spi.block.MapBlock;
import io.trino.spi.block.RowBlock;
import io.trino.spi.block.RunLengthEncodedBlock;
import io.trino.spi.block.ShortArrayBlock;
import io.trino.spi.block.ValueBlock;
import io.trino.spi.block.VariableWidthBlock;
import io.trino.spi.block.VariantBlock;
import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/// Turns Trino's blocks into the format's arrays. An array shares the block's buffers where their shapes agree.
public final class BlockArrays
{
    private BlockArrays() {}

    public static RecordBatch toBatch(Page page)
    {
        return new RecordBatch(
                page.getPositionCount(),
                IntStream.range(0, page.getChannelCount()).mapToObj(channel -> toArray(page.getBlock(channel))).toList());
    }

    public static ColumnArray toArray(Block block)
    {
        return switch (block) {
            case ValueBlock values -> toFlatArray(values);
            case RunLengthEncodedBlock run -> new ConstantArray(toFlatArray(run.getValue()), run.getPositionCount());
            case DictionaryBlock coded -> fromDictionary(coded);
        };
    }

    /// A dictionary larger than its block is mostly what a filter left behind, and is not worth keeping.
    private static ColumnArray fromDictionary(DictionaryBlock block)
    {
        int rows = block.getPositionCount();
        int offset = block.getRawIdsOffset();
        int[] ids = block.getRawIds();
        ValueBlock dictionary = block.getDictionary();
        if (dictionary.getPositionCount() <= rows) {
            return new DictionaryArray(region(ids, offset, rows), toFlatArray(dictionary));
        }
        return switch (dictionary) {
            // These values can be large, so each distinct one is copied only once
            case VariableWidthBlock _, VariantBlock _, ArrayBlock _, MapBlock _, RowBlock _ -> toArray(block.copyPositions(IntStream.range(0, rows).toArray(), 0, rows));
            default -> toFlatArray(dictionary.copyPositions(ids, offset, rows));
        };
    }

    static FlatArray toFlatArray(ValueBlock block)
    {
        int rows = block.getPositionCount();
        long[] validity = validity(block);
        return switch (block) {
            case ByteArrayBlock bytes -> new ByteArray(region(bytes.getRawValues(), bytes.getRawValuesOffset(), rows), validity);
            case ShortArrayBlock shorts -> new ShortArray(region(shorts.getRawValues(), shorts.getRawValuesOffset(), rows), validity);
            case IntArrayBlock ints -> new IntArray(region(ints.getRawValues(), ints.getRawValuesOffset(), rows), validity);
            case LongArrayBlock longs -> new LongArray(region(longs.getRawValues(), longs.getRawValuesOffset(), rows), validity);
            case Int128ArrayBlock wide -> new WideArray(region(wide.getRawValues(), 2 * wide.getRawOffset(), 2 * rows), validity);
            case Fixed12Block fixed -> new WideArray(widen(fixed), validity);
            case VariableWidthBlock strings -> fromStrings(strings, validity);
            case VariantBlock variants -> Variants.toArray(variants, validity);
            case ArrayBlock lists -> new ListArray(listOffsets(lists.getRawOffsets(), lists.getOffsetBase(), rows), toArray(lists.getElementsBlock()), validity);
            case MapBlock maps -> {
                ColumnArray keys = toArray(maps.getKeyBlock());
                StructArray entries = new StructArray(keys.length(), List.of(keys, toArray(maps.getValueBlock())), null);
                yield new ListArray(listOffsets(maps.getRawOffsets(), maps.getOffsetBase(), rows), entries, validity);
            }
            case RowBlock structs -> new StructArray(rows, Lists.transform(structs.getFieldBlocks(), BlockArrays::toArray), validity);
            default -> throw new IllegalArgumentException("Unexpected block: " + block.getClass().getName());
        };
    }

    private static long @Nullable [] validity(ValueBlock block)
    {
        Bitmap bitmap = block.getValidityBitmap().orElse(null);
        int rows = block.getPositionCount();
        if (bitmap == null || rows == 0) {
            return null;
        }
        return Bitmaps.nullIfFull(Bitmaps.slice(bitmap.getRawWords(), bitmap.getRawBitOffset(), rows), rows);
    }

    private static long[] widen(Fixed12Block block)
    {
        long[] values = new long[2 * block.getPositionCount()];
        for (int row = 0; row < block.getPositionCount(); row++) {
            values[2 * row] = block.getFixed12First(row);
            values[2 * row + 1] = block.getFixed12Second(row);
        }
        return values;
    }

    private static BinaryArray fromStrings(VariableWidthBlock block, long @Nullable [] validity)
    {
        Slice bytes = block.getRawSlice();
        return new BinaryArray(bytes.byteArray(), shifted(block.getRawOffsets(), block.getRawArrayBase(), block.getPositionCount() + 1, bytes.byteArrayOffset()), validity);
    }

    private static int[] listOffsets(int[] offsets, int base, int rows)
    {
        return shifted(offsets, base, rows + 1, -offsets[base]);
    }

    private static int[] shifted(int[] values, int offset, int length, int shift)
    {
        if (shift == 0) {
            return region(values, offset, length);
        }
        int[] shifted = new int[length];
        for (int i = 0; i < length; i++) {
            shifted[i] = values[offset + i] + shift;
        }
        return shifted;
    }

    private static byte[] region(byte[] values, int offset, int length)
    {
        return length == values.length ? values : Arrays.copyOfRange(values, offset, offset + length);
    }

    private static short[] region(short[] values, int offset, int length)
    {
        return length == values.length ? values : Arrays.copyOfRange(values, offset, offset + length);
    }

    private static int[] region(int[] values, int offset, int length)
    {
        return length == values.length ? values : Arrays.copyOfRange(values, offset, offset + length);
    }

    private static long[] region(long[] values, int offset, int length)
    {
        return length == values.length ? values : Arrays.copyOfRange(values, offset, offset + length);
    }
}
