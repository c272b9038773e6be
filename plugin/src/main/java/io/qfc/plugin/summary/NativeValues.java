package io.qfc.plugin.summary;

import io.airlift.slice.Slice;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueHash;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.ExactKind;
import io.qfc.format.schema.FieldDataType;
import io.qfc.format.summary.Item;
import io.qfc.format.summary.ItemType;
import io.qfc.plugin.type.Scalars;
import io.qfc.plugin.type.TypeMapping;
import io.trino.spi.TrinoException;
import io.trino.spi.block.Block;
import io.trino.spi.block.SqlRow;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.BigintType;
import io.trino.spi.type.CharType;
import io.trino.spi.type.DecimalType;
import io.trino.spi.type.Decimals;
import io.trino.spi.type.Int128;
import io.trino.spi.type.IntegerType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.SmallintType;
import io.trino.spi.type.SqlDecimal;
import io.trino.spi.type.SqlVarbinary;
import io.trino.spi.type.TinyintType;
import io.trino.spi.type.Type;
import io.trino.spi.type.VarcharType;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HexFormat;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static io.trino.spi.type.TypeUtils.readNativeValue;
import static io.trino.spi.type.TypeUtils.writeNativeValue;
import static java.util.Objects.requireNonNull;

/// Turns Trino's native values into the values and items of summaries.
final class NativeValues
{
    private NativeValues() {}

    /// The type of the values that state takes, if it takes [Scalar]s, and that it gives back.
    static DataType valueTypeOf(FieldDataType.State state)
    {
        return switch (state) {
            case FieldDataType.ExactAggregate exact -> exact.kind() == ExactKind.COUNT ? DataType.Primitive.INT64 : exact.valueType();
            case FieldDataType.Sample sample -> sample.itemType();
            case FieldDataType.Wavelet _ -> DataType.Primitive.INT64;
            case FieldDataType.Sketch _, FieldDataType.StatisticalModel _ -> DataType.Primitive.FLOAT64;
        };
    }

    static Scalar toValue(FieldDataType.State state, Type type, Block block, int position)
    {
        if (!(type instanceof DecimalType decimal && valueTypeOf(state) instanceof DataType.Decimal target)) {
            return Scalars.toScalar(type, readNativeValue(type, block, position));
        }
        if (decimal.isShort() && decimal.getScale() == target.scale()) {
            long unscaled = decimal.getLong(block, position);
            return new Scalar.Wide(unscaled >> 63, unscaled);
        }
        BigDecimal value = Decimals.readBigDecimal(decimal, block, position);
        BigDecimal rescaled = value.setScale(target.scale(), RoundingMode.DOWN);
        if (rescaled.compareTo(value) != 0 || rescaled.precision() > target.precision()) {
            throw new ArithmeticException("%s does not fit %s".formatted(value.toPlainString(), target));
        }
        Int128 unscaled = Int128.valueOf(rescaled.unscaledValue());
        return new Scalar.Wide(unscaled.getHigh(), unscaled.getLow());
    }

    static Item toItem(Type type, Block block, int position)
    {
        return toItem(type, readNativeValue(type, block, position));
    }

    static Item toItem(Type type, Object value)
    {
        return switch (type) {
            case BigintType _, IntegerType _, SmallintType _, TinyintType _ -> Item.of((long) value);
            case VarcharType _, CharType _ -> Item.ofText((Slice) value);
            case RowType _, ArrayType _ -> new Item(ItemType.TUPLE, hashTuple(type, value), () -> label(type, value));
            default -> toScalarItem(type, value);
        };
    }

    private static Item toScalarItem(Type type, Object value)
    {
        DataType storageType = TypeMapping.toStorageType(type);
        ItemType itemType = ItemType.of(storageType)
                .orElseThrow(() -> new TrinoException(NOT_SUPPORTED, "A sketch cannot count values of type %s; cast them to another type, such as varchar".formatted(type.getDisplayName())));
        return new Item(itemType, ValueHash.of(storageType, Scalars.toScalar(type, value)), () -> label(type, value));
    }

    private static long hashTuple(Type type, Object value)
    {
        long hash = Item.EMPTY_TUPLE;
        if (value instanceof SqlRow row) {
            for (int field = 0; field < row.getFieldCount(); field++) {
                hash = extend(hash, ((RowType) type).getFieldTypes().get(field), row.getRawFieldBlock(field), row.getRawIndex());
            }
        }
        else {
            Block elements = (Block) value;
            for (int position = 0; position < elements.getPositionCount(); position++) {
                hash = extend(hash, ((ArrayType) type).getElementType(), elements, position);
            }
        }
        return hash;
    }

    private static long extend(long hash, Type type, Block block, int position)
    {
        return Item.extendTuple(hash, block.isNull(position) ? ValueHash.NULL : toItem(type, block, position).hash());
    }

    /// Numbers lose their trailing zeros, so that 7 and 7.0 have one label as they have one hash.
    private static Slice label(Type type, Object value)
    {
        return utf8Slice(switch (requireNonNull(type.getObjectValue(writeNativeValue(type, value), 0))) {
            case SqlDecimal decimal -> decimal.toBigDecimal().stripTrailingZeros().toPlainString();
            case Number number when Double.isFinite(number.doubleValue()) -> new BigDecimal(number.toString()).stripTrailingZeros().toPlainString();
            case SqlVarbinary bytes -> HexFormat.of().formatHex(bytes.getBytes());
            case Object other -> other.toString();
        });
    }
}
