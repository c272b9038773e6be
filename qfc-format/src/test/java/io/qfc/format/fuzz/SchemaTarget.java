package io.qfc.format.fuzz;

import io.airlift.slice.Slice;
import io.qfc.format.array.RandomArrays;
import io.qfc.format.bytes.FormatException;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Field;
import io.qfc.format.schema.Schema;
import io.qfc.format.schema.SchemaJson;
import io.qfc.format.summary.TestingSummaries;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

import static com.google.common.base.Preconditions.checkState;
import static io.airlift.slice.Slices.utf8Slice;
import static io.qfc.format.schema.DataType.Primitive.INT64;

/// Schema JSON. What is accepted must come back the same when it is written and read again.
public record SchemaTarget(String name)
        implements FuzzTarget
{
    @Override
    public List<Slice> seeds()
    {
        Stream<Field> plain = Stream.concat(RandomArrays.allTypes().stream(), Stream.of(new DataType.MapOf(INT64, new DataType.Opaque("json"), true), new DataType.Time(3, true)))
                .map(type -> Field.of("c", type));
        Stream<Field> state = TestingSummaries.everyKind().stream().map(type -> new Field("s", type, true, Optional.of("t")));
        return Stream.concat(
                Stream.concat(plain, state).map(field -> SchemaJson.toBytes(new Schema(List.of(Field.of("id", INT64), field), OptionalInt.of(0), List.of(List.of(0)), true))),
                Stream.of(utf8Slice("{\"columns\":[{\"name\":\"a\",\"dtype\":\"int64\",\"nullable\":false}]}"))).toList();
    }

    @Override
    public boolean accepts(Slice input)
    {
        Schema schema;
        try {
            schema = SchemaJson.readSchema(input);
        }
        catch (FormatException _) {
            return false;
        }
        checkState(SchemaJson.readSchema(SchemaJson.toBytes(schema)).equals(schema), "%s has changed", schema);
        return true;
    }
}
