package io.qfc.format.schema;

import io.qfc.format.bytes.Limit;
import io.qfc.format.bytes.LimitExceededException;
import org.junit.jupiter.api.Test;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

import static io.qfc.format.schema.DataType.Primitive.FLOAT64;
import static io.qfc.format.schema.DataType.Primitive.INT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestSchema
{
    private static final Field TIME = Field.of("time", new DataType.Timestamp(6, false)).withNullable(false);
    private static final Field HOST = Field.of("host", DataType.Utf8.UNBOUNDED).withTable("hosts");
    private static final Field LOAD = Field.of("load", FLOAT64);
    private static final Field WAIT = Field.of("wait", new FieldDataType.Sketch(new SketchAlgorithm.Kll(200)));

    @Test
    void testBuiltSchemasAreOpenAndLiftedOnesClosed()
    {
        List<Field> fields = List.of(TIME, HOST);
        assertThat(Schema.of(fields)).isEqualTo(new Schema(fields, OptionalInt.empty(), List.of(), false));
        assertThat(Schema.timeSeries(fields, 0)).isEqualTo(new Schema(fields, OptionalInt.of(0), List.of(), false));
        assertThat(Schema.lifted(fields, OptionalInt.of(0))).isEqualTo(new Schema(fields, OptionalInt.of(0), List.of(), true));
    }

    @Test
    void testStateIsStoredAsOpaqueBytes()
    {
        assertThat(Schema.of(TIME, HOST).isAllPlain()).isTrue();
        assertThat(Schema.of(HOST, WAIT).isAllPlain()).isFalse();
        assertThat(Schema.of(HOST, WAIT).rowType().members()).containsExactly(
                new Member("host", DataType.Utf8.UNBOUNDED, true, Optional.of("hosts")),
                Member.of("wait", new DataType.Opaque("kll(200)")));
    }

    @Test
    void testProjection()
    {
        Schema schema = Schema.timeSeries(List.of(TIME, HOST, LOAD), 0).withUniqueKeys(List.of(List.of(0, 1), List.of(2)));
        assertThat(schema.project(List.of(1, 0))).isEqualTo(new Schema(List.of(HOST, TIME), OptionalInt.of(1), List.of(List.of(1, 0)), true));
        assertThat(schema.project(List.of(1, 2, 2))).isEqualTo(new Schema(List.of(HOST, LOAD, LOAD), OptionalInt.empty(), List.of(List.of(1)), true));
        assertThat(schema.project(List.of())).isEqualTo(Schema.lifted(List.of(), OptionalInt.empty()));
        assertThatThrownBy(() -> schema.project(List.of(3))).hasMessage("projected position 3 is out of range for 3 fields");
    }

    @Test
    void testColumnLimit()
    {
        assertThatThrownBy(() -> Schema.of(Collections.nCopies(Limit.COLUMNS.maximum() + 1, LOAD))).isInstanceOf(LimitExceededException.class);
    }

    @Test
    void testBindNames()
    {
        Schema schema = SchemaJson.readSchema(SchemaJson.toBytes(Schema.of(HOST, HOST.withTable("peers"), LOAD, LOAD.withName("a.b")).withClosed(true)));
        assertThat(bind("host", schema)).containsExactly(0);
        assertThat(bind("peers.host", schema)).containsExactly(1);
        assertThat(bind("peers.load", schema)).containsExactly(2);
        assertThat(bind("\"a.b\"", schema)).containsExactly(3);
        assertThat(bind("*", schema)).containsExactly(0, 1, 2, 3);
        assertThat(schema.project(bind("peers.host", schema)).field(0).table()).contains("peers");

        assertThatThrownBy(() -> bind("other.host", schema)).hasMessage("the schema has no column other.host");
        assertThat(bind("other.host", schema.withClosed(false))).isEmpty();
    }

    @Test
    void testBindSampleValue()
    {
        Field epoch = Field.of("epoch", INT64);
        assertThat(bind("$value", Schema.of(LOAD, LOAD.withName("value")))).containsExactly(1);
        assertThat(bind("$value", Schema.timeSeries(List.of(epoch, HOST, WAIT, LOAD), 0))).containsExactly(3);
        assertThat(bind("$value", Schema.of(epoch, LOAD))).isEmpty();
    }

    @Test
    void testReferenceText()
    {
        for (String name : List.of("plain", "two words", "*", "$value", "a.b", "say \"so\"", "")) {
            assertThat(List.of(new ColumnReference.Named(name), new ColumnReference.Qualified(name, name)))
                    .allSatisfy(reference -> assertThat(ColumnReference.parse(reference.toString())).isEqualTo(reference));
        }
        for (String text : List.of("", "a.", "a.b.c", "\"open")) {
            assertThatThrownBy(() -> ColumnReference.parse(text)).hasMessageContaining("is no column reference");
        }
    }

    private static List<Integer> bind(String reference, Schema schema)
    {
        return ColumnReference.parse(reference).bind(schema);
    }
}
