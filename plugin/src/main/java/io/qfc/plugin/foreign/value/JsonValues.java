package io.qfc.plugin.foreign.value;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.collect.Streams;
import io.trino.spi.block.ArrayBlockBuilder;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.DuplicateMapKeyException;
import io.trino.spi.block.MapBlockBuilder;
import io.trino.spi.block.RowBlockBuilder;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.MapType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;
import io.trino.spi.type.VarcharType;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Reads JSON as values of a type.
public final class JsonValues
{
    public static final int MAX_NESTING = 32;

    /// It keeps every digit of a number, and refuses an object that has a key twice. Python writes NaN without quotes.
    public static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder().streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(MAX_NESTING).build()).build())
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private JsonValues() {}

    @FunctionalInterface
    public interface Appender
    {
        /// @throws BadValueException if the type cannot hold the value
        void append(JsonNode value, BlockBuilder out);
    }

    static JsonNode parse(String text)
    {
        try {
            return MAPPER.reader().with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS).readTree(text);
        }
        catch (JsonProcessingException e) {
            throw new IllegalArgumentException(e);
        }
    }

    public static Appender appender(Type type, Spelling spelling)
    {
        Appender present = switch (type) {
            case ArrayType array -> arrays(array, spelling);
            case MapType map -> maps(map, spelling);
            case RowType row -> rows(row, spelling);
            default -> scalars(type, spelling);
        };
        return (value, out) -> {
            if (value.isNull() || value.isMissingNode()) {
                out.appendNull();
            }
            else {
                present.append(value, out);
            }
        };
    }

    /// An object's members by the names that SQL gives them.
    public static Map<String, JsonNode> members(JsonNode object)
    {
        Map<String, JsonNode> members = new LinkedHashMap<>();
        object.forEachEntry((key, value) -> {
            ValueParsers.checkDecoded(key);
            if (members.put(key.isBlank() ? "unnamed" : ForeignColumn.sqlName(key.strip()), value) != null) {
                throw new BadValueException("the key %s collides with another, since SQL ignores case".formatted(BadValueException.show(key)));
            }
        });
        return members;
    }

    /// A key that was not in the sample must not be lost.
    public static void checkKnown(Map<String, JsonNode> members, Set<String> known)
    {
        members.forEach((key, value) -> {
            if (!known.contains(key) && !value.isNull()) {
                throw new BadValueException("the key %s is not among those of the sample. Declare it with the argument columns".formatted(BadValueException.show(key)));
            }
        });
    }

    private static Appender scalars(Type type, Spelling spelling)
    {
        ValueParser strings = ValueParsers.of(type, spelling);
        ValueParser literals = ValueParsers.of(type, Spelling.ofDates(spelling.datePattern(), spelling.declared()));
        boolean json = type.getBaseName().equals(StandardTypes.JSON);
        return (value, out) -> (value.isTextual() ? strings : literals).append(json || value.isContainerNode() ? value.toString() : value.asText(), out);
    }

    private static Appender arrays(ArrayType type, Spelling spelling)
    {
        Appender element = appender(type.getElementType(), spelling);
        return (value, out) -> {
            checkShape(value.isArray(), value, type);
            ((ArrayBlockBuilder) out).buildEntry(elements -> value.forEach(each -> element.append(each, elements)));
        };
    }

    private static Appender maps(MapType type, Spelling spelling)
    {
        ValueParser keyParser = ValueParsers.of(type.getKeyType(), spelling);
        Appender valueAppender = appender(type.getValueType(), spelling);
        return (value, out) -> {
            checkShape(value.isObject() && (type.getKeyType() instanceof VarcharType || value.propertyStream().noneMatch(entry -> entry.getKey().isBlank())), value, type);
            try {
                ((MapBlockBuilder) out).strict().buildEntry((keys, values) -> value.forEachEntry((key, each) -> {
                    keyParser.append(key, keys);
                    valueAppender.append(each, values);
                }));
            }
            catch (DuplicateMapKeyException _) {
                throw BadValueException.doesNotFit(value.toString(), type);
            }
        };
    }

    private static Appender rows(RowType type, Spelling spelling)
    {
        List<String> names = Streams.mapWithIndex(type.getFields().stream(), (field, position) -> field.getName().map(ForeignColumn::sqlName).orElse("field" + position)).toList();
        Set<String> known = Set.copyOf(names);
        List<Appender> fields = type.getFields().stream().map(field -> appender(field.getType(), spelling)).toList();
        return (value, out) -> {
            checkShape(value.isObject(), value, type);
            Map<String, JsonNode> members = members(value);
            checkKnown(members, known);
            ((RowBlockBuilder) out).buildEntry(builders -> {
                for (int field = 0; field < fields.size(); field++) {
                    fields.get(field).append(members.getOrDefault(names.get(field), MAPPER.nullNode()), builders.get(field));
                }
            });
        };
    }

    private static void checkShape(boolean fits, JsonNode value, Type type)
    {
        if (!fits) {
            throw BadValueException.doesNotFit(value.toString(), type);
        }
    }
}
