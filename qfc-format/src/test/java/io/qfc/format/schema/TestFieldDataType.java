package io.qfc.format.schema;

import io.qfc.format.bytes.Limit;
import io.qfc.format.bytes.LimitExceededException;
import io.qfc.format.schema.FieldDataType.ExactAggregate;
import io.qfc.format.schema.FieldDataType.Plain;
import io.qfc.format.schema.FieldDataType.Sample;
import io.qfc.format.schema.FieldDataType.Sketch;
import io.qfc.format.schema.FieldDataType.Wavelet;
import io.qfc.format.schema.SketchAlgorithm.CountMin;
import io.qfc.format.schema.SketchAlgorithm.CountSketch;
import io.qfc.format.schema.SketchAlgorithm.Hll;
import io.qfc.format.schema.SketchAlgorithm.Kll;
import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.stream.Stream;

import static io.qfc.format.schema.DataType.Primitive.INT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestFieldDataType
{
    @Test
    void testIdentity()
    {
        assertThat(new Sketch(new Kll(200))).isEqualTo(new Sketch(new Kll(200), new Grouping.PerGroup()));

        List<FieldDataType> types = List.of(
                new Sketch(new Kll(200)),
                new Sketch(new Kll(100)),
                new Sketch(new Kll(200), new Grouping.Shared(1, 8)),
                new Sketch(new CountMin(200, 3)),
                new Sketch(new CountSketch(200, 3)),
                new Sketch(new CountMin(200, 3), new Grouping.Shared(1, 8)),
                new ExactAggregate(ExactKind.SUM),
                new ExactAggregate(ExactKind.SUM, INT64),
                new ExactAggregate(ExactKind.MIN, INT64));
        assertThat(types).doesNotHaveDuplicates();
        assertThat(types).map(FieldDataType::storageType).doesNotHaveDuplicates().hasOnlyElementsOfType(DataType.Opaque.class);
    }

    @Test
    void testPlainOrState()
    {
        assertThat(Field.of("a", INT64).plainType()).contains(INT64);
        assertThat(Field.of("a", INT64).storageType()).isEqualTo(INT64);
        assertThat(Field.of("a", new Sketch(new Hll(12))).plainType()).isEmpty();
    }

    @Test
    void testBadParameters()
    {
        assertThatThrownBy(() -> new Kll(7)).hasMessage("kll k must be from 8 to 65535, but is 7");
        assertThatThrownBy(() -> new Hll(22)).hasMessage("hll precision must be from 4 to 21, but is 22");
        assertThatThrownBy(() -> new SketchAlgorithm.DdSketch(Double.NaN)).hasMessage("ddsketch alpha must be from 0.0001 to 0.5, but is NaN");
        assertThatThrownBy(() -> new CountMin(1 << 22, 32)).hasMessage("cms width * depth must be from 1 to 4194304, but is 134217728");
        assertThatThrownBy(() -> new Wavelet(8, 1000)).hasMessageContaining("must be a power of two");
        assertThatThrownBy(() -> new Sample(8, DataType.ListOf.of(INT64))).hasMessage("a reservoir cannot hold list(int64)");
        assertThatThrownBy(() -> new ExactAggregate(ExactKind.SUM, DataType.Utf8.UNBOUNDED)).hasMessage("an exact Sum cannot be taken of utf8");
    }

    @Test
    void testSharedGroupingMustFit()
    {
        assertThatThrownBy(() -> new Sketch(new Hll(12), new Grouping.Shared(3, 8))).hasMessage("groups can share cms, count_sketch or kll, but not hll(12)");
        assertThatThrownBy(() -> new Sketch(new Kll(200), new Grouping.Shared(3, 8))).hasMessage("hydra over kll has one shared row, not 3");
        assertThatThrownBy(() -> new Sketch(new CountMin(1 << 20, 4), new Grouping.Shared(32, 65_536))).hasMessageContaining("must be from 1 to 4194304");
    }

    @Test
    void testNestingLimit()
    {
        DataType deepest = Stream.<DataType>iterate(INT64, DataType.ListOf::of).skip(Limit.NESTING_DEPTH.maximum()).findFirst().orElseThrow();
        assertThat(SchemaJson.readType(SchemaJson.toBytes(new Plain(deepest)))).isEqualTo(new Plain(deepest));
        assertThatThrownBy(() -> new Plain(DataType.ListOf.of(deepest)))
                .isInstanceOf(LimitExceededException.class)
                .hasMessage("65 levels of nesting is past the limit of 64");
    }
}
