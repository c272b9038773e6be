package io.qfc.plugin.type;

import io.airlift.slice.Slices;
import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.ByteArray;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntArray;
import io.qfc.format.array.ListArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.ShortArray;
import io.qfc.format.array.StructArray;
import io.qfc.format.array.WideArray;
import io.trino.spi.block.ArrayBlock;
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
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.MapType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import io.trino.spi.type.VariantType;
import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/// Presents the arrays of one column as Trino blocks, sharing their buffers. Only the twelve-byte
/// types and variants are copied.
///
/// Trino caches its work on a dictionary by object identity, so a converter hands out the same
/// dictionary block for as long as it is given the same dictionary. Not thread-safe.
public final class BlockConverter
{
    private final Type type;
    private final boolean twelveBytes;
    private final List<BlockConverter> children;

    private @Nullable ConvertedDictionary lastDictionary;

    public BlockConverter(Type type)
    {
        this.type = type;
        this.twelveBytes = type.getValueBlockType() == Fixed12Block.class;
        this.children = switch (type) {
            case ArrayType array -> List.of(new BlockConverter(array.getElementType()));
            case MapType map -> List.of(new BlockConverter(map.getKeyType()), new BlockConverter(map.getValueType()));
            case RowType row -> row.getFieldTypes().stream().map(BlockConverter::new).toList();
            default -> List.of();
        };
    }

    public Block toBlock(ColumnArray array)
    {
        return switch (array) {
            case FlatArray flat -> toValueBlock(flat);
            case ConstantArray constant -> RunLengthEncodedBlock.create(dictionaryBlock(constant.value()), constant.length());
            case DictionaryArray coded -> DictionaryBlock.create(coded.length(), dictionaryBlock(coded.dictionary()), coded.codes());
        };
    }

    private ValueBlock dictionaryBlock(FlatArray dictionary)
    {
        ConvertedDictionary converted = lastDictionary;
        if (converted == null || converted.array() != dictionary) {
            converted = new ConvertedDictionary(dictionary, toValueBlock(dictionary));
            lastDictionary = converted;
        }
        return converted.block();
    }

    public ValueBlock toValueBlock(FlatArray array)
    {
        int rows = array.length();
        Optional<long[]> validity = Optional.ofNullable(array.validity());
        return switch (array) {
            case LongArray longs -> new LongArrayBlock(rows, validity, longs.values());
            case IntArray ints -> new IntArrayBlock(rows, validity, ints.values());
            case ShortArray shorts -> new ShortArrayBlock(rows, validity, shorts.values());
            case ByteArray bytes -> new ByteArrayBlock(rows, validity, bytes.values());
            case WideArray wide -> twelveBytes ? new Fixed12Block(rows, validity, narrow(wide)) : new Int128ArrayBlock(rows, validity, wide.values());
            case BinaryArray strings -> type instanceof VariantType ? Variants.toBlock(strings) : toStrings(strings);
            case ListArray lists when type instanceof MapType mapType -> MapBlock.fromKeyValueBlock(
                    validity,
                    lists.offsets(),
                    children.get(0).toBlock(ColumnArrays.member(lists.elements(), 0)),
                    children.get(1).toBlock(ColumnArrays.member(lists.elements(), 1)),
                    mapType);
            case ListArray lists -> ArrayBlock.fromElementBlock(rows, validity, lists.offsets(), children.getFirst().toBlock(lists.elements()));
            case StructArray structs -> {
                Block[] fields = new Block[children.size()];
                Arrays.setAll(fields, member -> children.get(member).toBlock(structs.members().get(member)));
                yield RowBlock.fromNotNullSuppressedFieldBlocks(rows, validity, fields);
            }
        };
    }

    private static int[] narrow(WideArray array)
    {
        int[] values = new int[3 * array.length()];
        for (int row = 0; row < array.length(); row++) {
            Fixed12Block.encodeFixed12(array.high(row), (int) array.low(row), values, row);
        }
        return values;
    }

    private static VariableWidthBlock toStrings(BinaryArray array)
    {
        BinaryArray strings = hasBytesInNullRows(array) ? withEmptyNullRows(array) : array;
        return new VariableWidthBlock(strings.length(), Slices.wrappedBuffer(strings.data()), strings.offsets(), Optional.ofNullable(strings.validity()));
    }

    /// The format lets a null row's slot hold anything; Trino's exchanges need it empty.
    private static boolean hasBytesInNullRows(BinaryArray array)
    {
        long[] validity = array.validity();
        if (validity == null) {
            return false;
        }
        for (int word = 0; word < validity.length; word++) {
            for (long nulls = ~validity[word]; nulls != 0; nulls &= nulls - 1) {
                int row = word * Long.SIZE + Long.numberOfTrailingZeros(nulls);
                if (row < array.length() && array.valueLength(row) != 0) {
                    return true;
                }
            }
        }
        return false;
    }

    private static BinaryArray withEmptyNullRows(BinaryArray array)
    {
        int[] offsets = new int[array.length() + 1];
        for (int row = 0; row < array.length(); row++) {
            offsets[row + 1] = offsets[row] + (array.isNull(row) ? 0 : array.valueLength(row));
        }
        byte[] data = new byte[offsets[array.length()]];
        for (int row = 0; row < array.length(); row++) {
            System.arraycopy(array.data(), array.offsets()[row], data, offsets[row], offsets[row + 1] - offsets[row]);
        }
        return new BinaryArray(data, offsets, array.validity());
    }

    private record ConvertedDictionary(FlatArray array, ValueBlock block) {}
}
