package io.qfc.tools.file;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.primitives.Bytes;
import io.airlift.slice.Slice;
import io.qfc.format.array.LongArray;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.UnsupportedFormatException;
import io.qfc.format.schema.DataType;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;

import static io.qfc.format.bytes.CorruptDataException.corrupt;

/// Turns a stored variant into JSON. It is `u32 metadataLength | metadata | value`, the last two in Parquet's variant encoding.
final class VariantJson
{
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
    /// Below the depth at which Jackson refuses to write.
    private static final int MAX_DEPTH = 900;

    private final List<String> keys = new ArrayList<>();
    /// Offsets are free to overlap, so a few bytes could otherwise unfold into a huge tree.
    private long valuesLeft;

    private VariantJson(ByteReader metadata, int valueBytes)
    {
        int width = (metadata.readUnsignedByte() >>> 6) + 1;
        int[] offsets = readArray(metadata, readUnsigned(metadata, width) + 1, width);
        Slice text = metadata.readRest();
        for (int key = 0; key < offsets.length - 1; key++) {
            keys.add(at(text, offsets[key]).readSlice((long) offsets[key + 1] - offsets[key]).toStringUtf8());
        }
        valuesLeft = valueBytes;
    }

    static JsonNode toJson(Slice bytes)
    {
        ByteReader in = new ByteReader(bytes);
        return new VariantJson(new ByteReader(in.readSlice(in.readInt())), in.remaining()).value(in, 0);
    }

    private JsonNode value(ByteReader in, int depth)
    {
        valuesLeft--;
        if (depth > MAX_DEPTH || valuesLeft < 0) {
            throw corrupt("a variant is nested too deeply, or has more values than bytes");
        }
        int header = in.readUnsignedByte();
        int detail = header >>> 2;
        return switch (header & 3) {
            case 0 -> primitive(detail, in);
            case 1 -> JSON.textNode(in.readSlice(detail).toStringUtf8());
            case 2 -> object(detail, in, depth);
            default -> array(detail, in, depth);
        };
    }

    private JsonNode object(int detail, ByteReader in, int depth)
    {
        long count = readUnsigned(in, (detail & 0x10) == 0 ? 1 : 4);
        int[] keyIds = readArray(in, count, ((detail >>> 2) & 3) + 1);
        int[] offsets = readArray(in, count + 1, (detail & 3) + 1);
        Slice values = in.readRest();
        ObjectNode object = JSON.objectNode();
        for (int field = 0; field < keyIds.length; field++) {
            if (Integer.compareUnsigned(keyIds[field], keys.size()) >= 0) {
                throw corrupt("a variant has a field without a name");
            }
            object.set(keys.get(keyIds[field]), value(at(values, offsets[field]), depth + 1));
        }
        return object;
    }

    private JsonNode array(int detail, ByteReader in, int depth)
    {
        int[] offsets = readArray(in, readUnsigned(in, (detail & 4) == 0 ? 1 : 4) + 1, (detail & 3) + 1);
        Slice values = in.readRest();
        ArrayNode array = JSON.arrayNode();
        for (int element = 0; element < offsets.length - 1; element++) {
            array.add(value(at(values, offsets[element]), depth + 1));
        }
        return array;
    }

    private static JsonNode primitive(int type, ByteReader in)
    {
        return switch (type) {
            case 0 -> JSON.nullNode();
            case 1, 2 -> JSON.booleanNode(type == 1);
            case 3, 4, 5, 6 -> JSON.numberNode(readSigned(in, 1 << (type - 3)));
            case 7 -> JSON.numberNode(Double.longBitsToDouble(in.readLong()));
            case 8, 9, 10 -> {
                int scale = in.readUnsignedByte();
                yield new DecimalNode(new BigDecimal(readSigned(in, 4 << (type - 8)), scale));
            }
            case 11 -> JSON.textNode(Temporals.date(in.readInt()));
            case 12, 13 -> timestamp(6, type == 12, in.readLong(), 0);
            case 14 -> JSON.numberNode(Float.intBitsToFloat(in.readInt()));
            case 15 -> JSON.binaryNode(in.readSlice(in.readInt()).getBytes());
            case 16 -> JSON.textNode(in.readSlice(in.readInt()).toStringUtf8());
            case 17 -> Values.toJson(new DataType.Time(6, false), new LongArray(new long[] {in.readLong() * 1_000_000}, null), 0);
            case 18, 19 -> {
                long nanos = in.readLong();
                yield timestamp(9, type == 18, Math.floorDiv(nanos, 1000), Math.floorMod(nanos, 1000) * 1000L);
            }
            case 20 -> JSON.textNode(new UUID(Long.reverseBytes(in.readLong()), Long.reverseBytes(in.readLong())).toString());
            default -> throw UnsupportedFormatException.unknown("variant type", type);
        };
    }

    private static JsonNode timestamp(int precision, boolean utc, long micros, long picos)
    {
        return JSON.textNode(Temporals.timestamp(new DataType.Timestamp(precision, false), micros, picos) + (utc ? " UTC" : ""));
    }

    private static ByteReader at(Slice bytes, int offset)
    {
        ByteReader in = new ByteReader(bytes);
        in.readSlice(offset);
        return in;
    }

    private static int[] readArray(ByteReader in, long count, int width)
    {
        ByteReader items = new ByteReader(in.readSlice(count * width));
        return IntStream.generate(() -> (int) readUnsigned(items, width)).limit(count).toArray();
    }

    private static long readUnsigned(ByteReader in, int width)
    {
        return readSigned(in, width).longValue() & ((1L << (Byte.SIZE * width)) - 1);
    }

    private static BigInteger readSigned(ByteReader in, int width)
    {
        byte[] bytes = in.readSlice(width).getBytes();
        Bytes.reverse(bytes);
        return new BigInteger(bytes);
    }
}
