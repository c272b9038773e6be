package io.qfc.format.schema;

import io.airlift.slice.Slice;
import io.qfc.format.bytes.CorruptDataException;
import io.qfc.format.bytes.Limit;
import io.qfc.format.bytes.LimitExceededException;
import io.qfc.format.bytes.UnsupportedFormatException;
import io.qfc.format.schema.FieldDataType.ExactAggregate;
import io.qfc.format.schema.FieldDataType.Plain;
import io.qfc.format.schema.FieldDataType.Sketch;
import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

import static io.airlift.slice.Slices.utf8Slice;
import static io.qfc.format.schema.DataType.Primitive.FLOAT64;
import static io.qfc.format.schema.DataType.Primitive.INT64;
import static io.qfc.format.schema.DataType.Utf8.UNBOUNDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/// The JSON here is written with single quotes, for legibility.
final class TestSchemaJson
{
    private static final String FIELD = "{'name':'a','dtype':'int64','nullable':true}";
    private static final String UNIFIED =
            """
            {'fields':[\
            {'name':'hour','dtype':{'Plain':'timestamp'},'nullable':false,'table':null},\
            {'name':'wait','dtype':{'Sketch':[{'category':'Quantile','algorithm':'Kll','params':{'Kll':{'k':128}}},'PerSubpopulationInstance']},'nullable':true,'table':'calls'}],\
            'time_index':0,'unique_keys':[[0]],'closed':true}""";

    @Test
    void testUnifiedLayout()
    {
        Schema schema = new Schema(
                List.of(Field.of("hour", new DataType.Timestamp(6, false)).withNullable(false), Field.of("wait", new Sketch(new SketchAlgorithm.Kll(128))).withTable("calls")),
                OptionalInt.of(0),
                List.of(List.of(0)),
                true);
        assertThat(SchemaJson.toBytes(schema).toStringUtf8()).isEqualTo(json(UNIFIED).toStringUtf8());
        assertThat(read(UNIFIED)).isEqualTo(schema);
        assertThat(SchemaJson.readField(SchemaJson.toBytes(schema.field(1)))).isEqualTo(schema.field(1));
        assertThat(SchemaJson.toBytes(Schema.of())).isEqualTo(json("{'fields':[],'time_index':null,'unique_keys':[],'closed':false}"));
    }

    @Test
    void testLegacyLayouts()
    {
        assertThat(read("{'columns':[{'name':'shop','dtype':'utf8','nullable':true,'table':null}],'time_index':null,'unique_keys':[],'closed':false}"))
                .isEqualTo(Schema.of(Field.of("shop", UNBOUNDED)));
        assertThat(read("{'fields':[{'name':'visits','dtype':{'ExactAggregate':['Count','Count']},'nullable':false}],'time_index':null}"))
                .isEqualTo(Schema.lifted(List.of(Field.of("visits", new ExactAggregate(ExactKind.COUNT)).withNullable(false)), OptionalInt.empty()));
        assertThat(read("{'fields':null,'columns':[" + FIELD + ",{'name':'b','dtype':{'Plain':'int64'},'nullable':true,'later':1}],'later':{}}"))
                .isEqualTo(Schema.of(Field.of("a", INT64), Field.of("b", INT64)));
    }

    @Test
    void testClosedDefaults()
    {
        assertThat(read("{'fields':[]}").closed()).isTrue();
        assertThat(read("{'fields':[],'closed':null}").closed()).isTrue();
        assertThat(read("{'fields':[],'closed':false}").closed()).isFalse();
        assertThat(read("{'columns':[]}").closed()).isFalse();
        assertThat(read("{'columns':[],'closed':true}").closed()).isTrue();
    }

    @Test
    void testPlainTypes()
    {
        for (DataType.Primitive primitive : DataType.Primitive.values()) {
            assertPlain(primitive, "'" + primitive + "'");
        }
        assertPlain(UNBOUNDED, "'utf8'");
        assertPlain(new DataType.Utf8(OptionalInt.of(5)), "{'utf8':{'max_length':5}}");
        assertPlain(new DataType.Char(3), "{'char':{'length':3}}");
        assertPlain(new DataType.Decimal(12, 2), "{'decimal':{'precision':12,'scale':2}}");
        assertPlain(new DataType.Time(9, true), "{'time':{'precision':9,'zoned':true}}");
        assertPlain(new DataType.Timestamp(6, true), "{'timestamp':{'precision':6,'zoned':true}}");
        assertPlain(new DataType.Opaque("json"), "{'opaque':{'name':'json'}}");
        assertPlain(new DataType.ListOf(Member.of("tag", UNBOUNDED)), "{'list':{'element':{'name':'tag','dtype':'utf8','nullable':true,'table':null}}}");
        assertPlain(new DataType.Struct(List.of(new Member("x", INT64, false, Optional.of("t")))), "{'struct':{'fields':[{'name':'x','dtype':'int64','nullable':false,'table':'t'}]}}");
        assertPlain(new DataType.MapOf(UNBOUNDED, FLOAT64, true), "{'map':{'key':'utf8','value':'float64','value_nullable':true}}");
    }

    @Test
    void testStateTypes()
    {
        assertType(new ExactAggregate(ExactKind.INSTANT_RATE), "{'ExactAggregate':['IRate','IRate']}");
        assertType(new ExactAggregate(ExactKind.SUM, INT64), "{'ExactAggregate':['Sum',{'Sum':{'dtype':'int64'}}]}");
        assertType(new FieldDataType.Sample(500, FLOAT64), "{'Sample':['Reservoir',{'Reservoir':{'size':500}}]}");
        assertType(new FieldDataType.Sample(500, UNBOUNDED), "{'Sample':['Reservoir',{'Reservoir':{'size':500,'dtype':'utf8'}}]}");
        assertType(new FieldDataType.Wavelet(64, 65_536), "{'Wavelet':['Haar',{'Haar':{'coefficients':64}}]}");
        assertType(new FieldDataType.Wavelet(64, 1024), "{'Wavelet':['Haar',{'Haar':{'coefficients':64,'domain':1024}}]}");
        assertType(new FieldDataType.StatisticalModel("gamma"), "{'StatModel':['Parametric',{'Parametric':{'family':'gamma'}}]}");
    }

    @Test
    void testSketchTypes()
    {
        assertType(new Sketch(new SketchAlgorithm.DdSketch(0.01)), sketch("Quantile", "DDSketch", "'alpha':0.01"));
        assertType(new Sketch(new SketchAlgorithm.Hll(12)), sketch("Cardinality", "Hll", "'precision':12"));
        assertType(new Sketch(new SketchAlgorithm.Theta(64)), sketch("Cardinality", "Theta", "'k':64"));
        assertType(new Sketch(new SketchAlgorithm.Kmv(64)), sketch("Cardinality", "Kmv", "'k':64"));
        assertType(new Sketch(new SketchAlgorithm.CountSketch(64, 3)), sketch("Frequency", "CountSketch", "'width':64,'depth':3"));
        assertType(new Sketch(new SketchAlgorithm.CountMinWithHeap(64, 3, 9)), sketch("TopK", "CmsWithHeap", "'width':64,'depth':3,'heap_size':9"));
        assertType(new Sketch(new SketchAlgorithm.CountSketchWithHeap(64, 3, 9)), sketch("TopK", "CountSketchWithHeap", "'width':64,'depth':3,'heap_size':9"));
        assertType(new Sketch(new SketchAlgorithm.UnivMon(9, 3, 64, 8)), sketch("Universal", "UnivMon", "'heap_size':9,'sketch_rows':3,'sketch_cols':64,'layers':8"));
        assertType(
                new Sketch(new SketchAlgorithm.CountMin(512, 3), new Grouping.Shared(3, 64)),
                shared(sketch("Frequency", "Cms", "'width':512,'depth':3"), "HydraCms", "'width':512,'depth':3,'shared_rows':3,'shared_columns':64"));
        assertType(
                new Sketch(new SketchAlgorithm.Kll(200), new Grouping.Shared(1, 64)),
                shared(sketch("Quantile", "Kll", "'k':200"), "HydraKll", "'k':200,'shared_buckets':64"));
    }

    @Test
    void testCorruptSchemas()
    {
        assertCorrupt("{'fields':[],'columns':[]}", "but has both");
        assertCorrupt("{'fields':null}", "but has neither");
        assertCorrupt("{'fields':[" + FIELD + "],'time_index':1}", "time index 1 is out of range for 1 fields");
        assertCorrupt("{'fields':[" + FIELD + "],'unique_keys':[[0,-1]]}", "unique key position -1 is out of range");
        assertCorrupt("{'fields':[" + FIELD + "],'time_index':0.5}", "\"time_index\" must be an integer");
        assertCorrupt("{'fields':[{'name':'a','dtype':'int64'}]}", "field \"a\": \"nullable\" is missing");
        assertCorrupt("{'fields':[],'fields':[]}", "not valid JSON");
        assertCorrupt("{'fields':[]} {}", "not valid JSON");
        assertCorrupt("", "\"schema\" must be an object");
        assertCorrupt("[".repeat(100_000), "not valid JSON");
    }

    @Test
    void testCorruptTypes()
    {
        String kll = sketch("Quantile", "Kll", "'k':200");
        assertCorrupt(schemaOf(sketch("Frequency", "Kll", "'k':200")), "Kll is of category \"Quantile\", not \"Frequency\"");
        assertCorrupt(schemaOf(kll.replace("{'Kll':", "{'Kmv':")), "\"Kll\" has the parameters of \"Kmv\"");
        assertCorrupt(schemaOf(sketch("Quantile", "Kll", "'k':1")), "kll k must be from 8 to 65535");
        assertCorrupt(schemaOf(shared(kll, "HydraCms", "'k':200")), "Kll cannot be shared by \"HydraCms\"");
        assertCorrupt(schemaOf(shared(kll, "HydraKll", "'k':100,'shared_buckets':4")), "the sketch is kll(200) but its grouping shares kll(100)");
        assertCorrupt(schemaOf("{'ExactAggregate':['Min','Max']}"), "\"Min\" has the parameters of \"Max\"");
        assertCorrupt(schemaOf("{'map':{'key':'utf8','value':" + kll + ",'value_nullable':true}}"), "a nested type is always plain");
    }

    @Test
    void testUnknownTypes()
    {
        for (String type : List.of("'int256'", "{'int64':{'unsigned':true}}", "{'Histogram':[]}", "{'ExactAggregate':['Median','Median']}", sketch("Quantile", "Req", "'k':12"), "{'Wavelet':['Db4',{'Db4':{}}]}")) {
            assertThatThrownBy(() -> read(schemaOf(type))).isInstanceOf(UnsupportedFormatException.class).hasMessageContaining("newer version");
        }
    }

    @Test
    void testLimits()
    {
        String deep = "{'map':{'key':'utf8','value_nullable':true,'value':".repeat(200) + "'int64'" + "}}".repeat(200);
        assertThatThrownBy(() -> read(schemaOf(deep))).isInstanceOf(LimitExceededException.class);
        assertThatThrownBy(() -> read("{'fields':[" + "0,".repeat(Limit.COLUMNS.maximum()) + "0]}")).isInstanceOf(LimitExceededException.class);
    }

    @Test
    void testTruncation()
    {
        for (int length = 0; length < UNIFIED.length(); length++) {
            String prefix = UNIFIED.substring(0, length);
            assertThatThrownBy(() -> read(prefix)).isInstanceOf(CorruptDataException.class);
        }
    }

    private static void assertPlain(DataType type, String bare)
    {
        assertType(new Plain(type), "{'Plain':" + bare + "}");
        assertThat(SchemaJson.readType(json(bare))).isEqualTo(new Plain(type));
    }

    private static void assertType(FieldDataType type, String text)
    {
        assertThat(SchemaJson.toBytes(type).toStringUtf8()).isEqualTo(json(text).toStringUtf8());
        assertThat(SchemaJson.readType(json(text))).isEqualTo(type);
    }

    private static void assertCorrupt(String text, String message)
    {
        assertThatThrownBy(() -> read(text)).isInstanceOf(CorruptDataException.class).hasMessageContaining(message);
    }

    private static String sketch(String category, String algorithm, String parameters)
    {
        return "{'Sketch':[{'category':'%s','algorithm':'%s','params':{'%s':{%s}}},'PerSubpopulationInstance']}".formatted(category, algorithm, algorithm, parameters);
    }

    private static String shared(String sketch, String kind, String parameters)
    {
        return sketch.replace("'PerSubpopulationInstance'", "{'SharedMultiSubpopulation':{'kind':'%s','params':{'%s':{%s}}}}".formatted(kind, kind, parameters));
    }

    private static String schemaOf(String type)
    {
        return "{'fields':[{'name':'a','dtype':" + type + ",'nullable':true}]}";
    }

    private static Schema read(String text)
    {
        return SchemaJson.readSchema(json(text));
    }

    private static Slice json(String text)
    {
        return utf8Slice(text.replace('\'', '"'));
    }
}
