package io.qfc.plugin.expression.function;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.airlift.slice.DynamicSliceOutput;
import io.airlift.slice.Slice;
import io.airlift.slice.SliceOutput;
import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.ListArray;
import io.qfc.format.array.NarrowOrder;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.StructArray;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.array.WideArray;
import io.qfc.format.array.WideOrder;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Member;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.plugin.plan.ScanExpression;
import io.qfc.plugin.type.Variants;
import io.trino.spi.block.VariableWidthBlock;
import io.trino.spi.type.NumberType;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.TrinoNumber;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

import static io.trino.spi.type.TypeUtils.writeNativeValue;
import static io.trino.spi.type.VarbinaryType.VARBINARY;

/// Turns a value that has no order, such as an array, a row, a map, JSON or a variant, into bytes that a join can hash and compare.
/// Two values have the same bytes exactly when `=` is true of them. A value that equals nothing, because there is a null
/// or a NaN in it, gets a null.
public record EqualityKey(DataType argumentType)
        implements ScanFunction
{
    private static final String NAME = "$equality_key";

    private static final DataType JSON = new DataType.Opaque(StandardTypes.JSON);
    private static final DataType NUMBER = new DataType.Opaque(StandardTypes.NUMBER);
    private static final DataType VARIANT = new DataType.Opaque(StandardTypes.VARIANT);
    private static final Slice NUMBER_NAN = ((VariableWidthBlock) writeNativeValue(NumberType.NUMBER, TrinoNumber.from(new TrinoNumber.NotANumber()))).getSlice(0);

    /// False for a type that has no equality.
    public static boolean supports(DataType type)
    {
        return switch (type) {
            case DataType.ListOf list -> supports(list.element().type());
            case DataType.MapOf map -> supports(map.key()) && supports(map.value());
            case DataType.Struct row -> row.members().stream().allMatch(member -> supports(member.type()));
            case DataType.Opaque _ -> type.equals(JSON) || type.equals(NUMBER) || type.equals(VARIANT);
            default -> true;
        };
    }

    public static ScanExpression.Call of(ScanExpression value)
    {
        return new ScanExpression.Call(NAME, VARBINARY, List.of(value));
    }

    static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        return call.matches(NAME, 1) ? BoundFunction.of(new EqualityKey(call.storageType(0)), call.arguments().getFirst()) : Optional.empty();
    }

    @Override
    public DataType resultType()
    {
        return DataType.Primitive.BINARY;
    }

    @Override
    public boolean cannotFail(List<ColumnStatistics> arguments)
    {
        return true;
    }

    @Override
    public ColumnArray apply(List<ColumnArray> arguments)
    {
        return ColumnArrays.mapValues(arguments.getFirst(), this::encodeRows);
    }

    private FlatArray encodeRows(FlatArray values)
    {
        Encoder encoder = encoder(argumentType, values);
        List<@Nullable Scalar> keys = new ArrayList<>(values.length());
        for (int row = 0; row < values.length(); row++) {
            keys.add(encoder.encode(row).map(Scalar::of).orElse(null));
        }
        return ColumnArrays.of(PhysicalType.BINARY, keys);
    }

    private static Encoder encoder(DataType type, ColumnArray array)
    {
        FlatArray values = array.flatten();
        Encoder nonNull = switch (values) {
            case IntegerArray integers -> narrowEncoder((NarrowOrder) ValueOrder.of(type).orElseThrow(), integers);
            case WideArray wide -> wideEncoder((WideOrder) ValueOrder.of(type).orElseThrow(), wide);
            case BinaryArray variants when type.equals(VARIANT) -> variantEncoder(variants);
            case BinaryArray binary -> bytesEncoder(binary, type.equals(NUMBER));
            case StructArray rows -> rowEncoder(Lists.transform(((DataType.Struct) type).members(), Member::type), rows);
            case ListArray entries when type instanceof DataType.MapOf map -> mapEncoder(map, entries);
            case ListArray lists -> listEncoder(((DataType.ListOf) type).element().type(), lists);
        };
        return (row, output) -> !values.isNull(row) && nonNull.write(row, output);
    }

    private static Encoder narrowEncoder(NarrowOrder order, IntegerArray values)
    {
        return (row, output) -> {
            long key = order.key(values.get(row));
            output.writeLong(key);
            return !order.hasNaN() || key != NarrowOrder.NAN_KEY;
        };
    }

    private static Encoder wideEncoder(WideOrder order, WideArray values)
    {
        return (row, output) -> {
            output.writeLong(order.highKey(values.high(row), values.low(row)));
            output.writeLong(order.lowKey(values.low(row)));
            return true;
        };
    }

    private static Encoder bytesEncoder(BinaryArray values, boolean isNumber)
    {
        return (row, output) -> {
            Slice value = values.get(row);
            output.writeInt(value.length());
            output.writeBytes(value);
            return !isNumber || !value.equals(NUMBER_NAN);
        };
    }

    /// No variant is empty, but a function may be given the empty slot of a null row as if it were a value.
    private static Encoder variantEncoder(BinaryArray values)
    {
        return (row, output) -> values.valueLength(row) > 0 && VariantKey.write(Variants.parse(values.get(row)), output);
    }

    private static Encoder rowEncoder(List<DataType> memberTypes, StructArray rows)
    {
        List<Encoder> members = Streams.zip(memberTypes.stream(), rows.members().stream(), EqualityKey::encoder).toList();
        return (row, output) -> members.stream().allMatch(member -> member.write(row, output));
    }

    private static Encoder listEncoder(DataType elementType, ListArray lists)
    {
        Encoder elements = encoder(elementType, lists.elements());
        int[] offsets = lists.offsets();
        return (row, output) -> {
            output.writeInt(offsets[row + 1] - offsets[row]);
            return IntStream.range(offsets[row], offsets[row + 1]).allMatch(element -> elements.write(element, output));
        };
    }

    /// Equal maps may hold their entries in different orders, so the entries are sorted by their bytes.
    private static Encoder mapEncoder(DataType.MapOf type, ListArray maps)
    {
        Encoder entries = rowEncoder(List.of(type.key(), type.value()), (StructArray) maps.elements().flatten());
        int[] offsets = maps.offsets();
        return (row, output) -> {
            List<Slice> encoded = IntStream.range(offsets[row], offsets[row + 1]).mapToObj(entries::encode).flatMap(Optional::stream).sorted().toList();
            output.writeInt(encoded.size());
            encoded.forEach(output::writeBytes);
            return encoded.size() == offsets[row + 1] - offsets[row];
        };
    }

    private interface Encoder
    {
        int TYPICAL_BYTES = 32;

        /// Appends the bytes of a row, which are never the start of another value's.
        ///
        /// @return false if the value equals nothing, and what was appended is then of no use
        boolean write(int row, SliceOutput output);

        default Optional<Slice> encode(int row)
        {
            SliceOutput output = new DynamicSliceOutput(TYPICAL_BYTES);
            return write(row, output) ? Optional.of(output.slice()) : Optional.empty();
        }
    }
}
