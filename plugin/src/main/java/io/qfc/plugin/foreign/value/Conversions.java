package io.qfc.plugin.foreign.value;

import com.google.common.base.Utf8;
import com.google.common.collect.Streams;
import io.airlift.slice.Slice;
import io.airlift.slice.SliceUtf8;
import io.trino.spi.block.ArrayBlockBuilder;
import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.MapBlockBuilder;
import io.trino.spi.block.RowBlockBuilder;
import io.trino.spi.block.SqlMap;
import io.trino.spi.block.SqlRow;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.MapType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import io.trino.spi.type.VarcharType;

import java.util.List;

import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.VarbinaryType.VARBINARY;

/// Turns the values of one file's column into the type that all the files share, or that the user declared.
/// Scalars go by way of their text. That is slow, but rare, and it refuses whatever would not arrive exactly.
public final class Conversions
{
    private Conversions() {}

    /// Copies one value that is not null.
    @FunctionalInterface
    public interface Converter
    {
        void append(Block block, int position, BlockBuilder out);

        default void appendNullable(Block block, int position, BlockBuilder out)
        {
            if (block.isNull(position)) {
                out.appendNull();
            }
            else {
                append(block, position, out);
            }
        }
    }

    public static Block convert(Block block, Converter converter, Type to)
    {
        BlockBuilder out = to.createBlockBuilder(null, block.getPositionCount());
        for (int position = 0; position < block.getPositionCount(); position++) {
            converter.appendNullable(block, position, out);
        }
        return out.build();
    }

    public static Converter copying()
    {
        return (block, position, out) -> out.append(block.getUnderlyingValueBlock(), block.getUnderlyingValuePosition(position));
    }

    /// @throws BadValueException if no value of `from` can be one of `to`
    public static Converter between(Type from, Type to, Spelling spelling)
    {
        if (from.equals(to)) {
            return copying();
        }
        return switch (from) {
            case ArrayType array when to instanceof ArrayType wanted -> ofArrays(array, between(array.getElementType(), wanted.getElementType(), spelling));
            case MapType map when to instanceof MapType wanted -> ofMaps(map, between(map.getKeyType(), wanted.getKeyType(), spelling), between(map.getValueType(), wanted.getValueType(), spelling));
            case RowType row when to instanceof RowType wanted && names(wanted).containsAll(names(row)) -> byName(row, wanted, spelling);
            case VarcharType _ when to == VARBINARY -> copying();
            case ArrayType _, MapType _, RowType _ -> throw new BadValueException("its type %s cannot be read as %s".formatted(from.getDisplayName(), to.getDisplayName()));
            default -> {
                ValueParser parser = ValueParsers.of(to, spelling);
                yield (block, position, out) -> parser.append(toText(from, to, block, position), out);
            }
        };
    }

    private static String toText(Type from, Type to, Block block, int position)
    {
        if (from == VARBINARY) {
            Slice bytes = from.getSlice(block, position);
            if (!SliceUtf8.isAscii(bytes) && !Utf8.isWellFormed(bytes.getBytes())) {
                throw new BadValueException("its bytes are not UTF-8 text");
            }
            return bytes.toStringUtf8();
        }
        Object value = from.getObjectValue(block, position);
        return value instanceof Float real && to == DOUBLE ? String.valueOf(real.doubleValue()) : String.valueOf(value);
    }

    public static Converter ofArrays(ArrayType type, Converter element)
    {
        return (block, position, out) -> ((ArrayBlockBuilder) out).buildEntry(builder -> {
            Block elements = type.getObject(block, position);
            for (int index = 0; index < elements.getPositionCount(); index++) {
                element.appendNullable(elements, index, builder);
            }
        });
    }

    public static Converter ofMaps(MapType type, Converter key, Converter value)
    {
        return (block, position, out) -> ((MapBlockBuilder) out).buildEntry((keys, values) -> {
            SqlMap map = type.getObject(block, position);
            for (int index = map.getRawOffset(); index < map.getRawOffset() + map.getSize(); index++) {
                key.append(map.getRawKeyBlock(), index, keys);
                value.appendNullable(map.getRawValueBlock(), index, values);
            }
        });
    }

    /// @param sources for each field of the result, the position of its source in `type`, or -1 to make it null
    public static Converter ofRows(RowType type, List<Integer> sources, List<Converter> fields)
    {
        return (block, position, out) -> ((RowBlockBuilder) out).buildEntry(builders -> {
            SqlRow row = type.getObject(block, position);
            for (int field = 0; field < fields.size(); field++) {
                if (sources.get(field) < 0) {
                    builders.get(field).appendNull();
                }
                else {
                    fields.get(field).appendNullable(row.getRawFieldBlock(sources.get(field)), row.getRawIndex(), builders.get(field));
                }
            }
        });
    }

    private static Converter byName(RowType from, RowType to, Spelling spelling)
    {
        List<Integer> sources = names(to).stream().map(names(from)::indexOf).toList();
        List<Converter> fields = Streams.zip(sources.stream(), to.getFields().stream(), (source, field) -> {
            return source < 0 ? copying() : between(from.getFields().get(source).getType(), field.getType(), spelling);
        }).toList();
        return ofRows(from, sources, fields);
    }

    private static List<String> names(RowType type)
    {
        return type.getFields().stream().map(field -> ForeignColumn.sqlName(field.getName().orElse(""))).toList();
    }
}
