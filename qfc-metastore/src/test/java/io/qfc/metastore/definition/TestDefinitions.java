package io.qfc.metastore.definition;

import com.google.common.collect.Lists;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueHash;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.DataType.Primitive;
import io.qfc.format.schema.Field;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.schema.Member;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.schema.Schema;
import io.qfc.metastore.error.MetastoreException;
import org.junit.jupiter.api.Test;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestDefinitions
{
    private static final DataType POINT = struct(Member.of("x", Primitive.INT32), Member.of("y", Primitive.INT32));

    /// Ids: id 1, point 2 (x 3, y 4), path 5 (element 6 (x 7, y 8)), tags 9 (entry 10 (key 11 (x 12, y 13), value 14)), ts 15.
    private final TableDefinition definition = TableDefinition.builder()
            .addColumn(0, Field.of("id", new DataType.Decimal(10, 2)).withNullable(false), Optional.of("\"key\" 😀"), Optional.of("-0.01"), Optional.of(Scalar.of(-1)))
            .addColumn(Field.of("point", POINT))
            .addColumn(Field.of("path", DataType.ListOf.of(POINT)))
            .addColumn(Field.of("tags", new DataType.MapOf(POINT, Primitive.INT8, true)))
            .addColumn(Field.of("ts", new DataType.Timestamp(3, false)))
            .setTimeIndex(OptionalInt.of(15))
            .setUniqueKeys(List.of(List.of(1, 15)))
            .setClosed(true)
            .setPartitioning(List.of(new PartitionField(3, PartitionField.Transform.BUCKET, 8)))
            .setSortOrder(List.of(new SortField(15, false, true)))
            .setBloomFields(List.of(1))
            .setComment(Optional.of("comment"))
            .setProperty("key", "value")
            .build();

    @Test
    void testRoundTrip()
    {
        assertThat(TableDefinition.fromBytes(definition.toBytes())).isEqualTo(definition);
        assertThat(FileSchema.fromBytes(definition.fileSchema().toBytes())).isEqualTo(definition.fileSchema());
        assertThat(definition.fileSchema().fields()).extracting(field -> field.ids().id()).containsExactly(1, 2, 3, 4, 5, 9, 15);
        assertThat(definition.fileSchema().idAt(FieldPath.of(1, 1))).isEqualTo(4);
    }

    @Test
    void testSettingsFollowTheirColumns()
    {
        Schema schema = definition.toBuilder().renameField(15, "time").dropField(5).dropField(9).build().schema();
        assertThat(schema.field(schema.timeIndex().orElseThrow()).name()).isEqualTo("time");
        assertThat(schema.uniqueKeys()).containsExactly(List.of(0, 2));
    }

    @Test
    void testTimeIndexAndKeysGoWithTheirColumn()
    {
        TableDefinition changed = definition.toBuilder().setSortOrder(List.of()).dropField(15).build();
        assertThat(changed.timeIndex()).isEmpty();
        assertThat(changed.uniqueKeys()).isEmpty();
    }

    @Test
    void testNestedChangesKeepIds()
    {
        TableDefinition changed = definition.toBuilder()
                .dropField(7)
                .renameField(8, "x")
                .addMember(6, Member.of("y", Primitive.DATE))
                .setType(8, Primitive.INT64)
                .setType(14, Primitive.INT16)
                .setType(2, struct(Member.of("z", Primitive.BOOLEAN), Member.of("X", Primitive.INT64)))
                .build();
        assertThat(changed.columns().get(1).ids().preorder()).containsExactly(2, 17, 3);
        assertThat(changed.columns().get(2).ids().preorder()).containsExactly(5, 6, 8, 16);
        assertThat(changed.columns().get(2).storageType()).hasToString("list(struct(x int64, y date))");
        assertThat(changed.columns().get(3).storageType()).hasToString("map(struct(x int32, y int32), int16)");
        assertThat(changed.replacement().addColumn(Field.of("id", Primitive.INT8)).build().columns().getFirst().id()).isEqualTo(18);
    }

    @Test
    void testWideningCarriesTheDefault()
    {
        assertThat(definition.toBuilder().setType(1, new DataType.Decimal(30, 2)).build().columns().getFirst().initialDefault()).contains(new Scalar.Wide(-1, -1));
    }

    @Test
    void testRefusals()
    {
        assertRefused(builder -> builder.addColumn(Field.of("id", Primitive.INT8)), "Column 'id' already exists");
        assertRefused(builder -> builder.renameField(2, "id"), "Column 'id' already exists");
        assertRefused(builder -> builder.renameField(3, "Y"), "Field 'Y' already exists");
        assertRefused(builder -> builder.addMember(1, Member.of("x", Primitive.INT8)), "has no fields");
        assertRefused(builder -> builder.dropField(1), "used in the table's bloom filters");
        assertRefused(builder -> builder.dropField(2), "used in the table's partitioning");
        assertRefused(builder -> builder.dropField(3), "used in the table's partitioning");
        assertRefused(builder -> builder.dropField(7).dropField(8), "only field");
        assertRefused(builder -> builder.dropField(12), "keys of a map");
        assertRefused(builder -> builder.dropField(14), "Cannot change the fields");
        assertRefused(builder -> builder.dropField(99), "no field with id 99");
        assertRefused(builder -> builder.setType(4, Primitive.INT16), "Cannot change type from integer to smallint");
        assertRefused(builder -> builder.setType(1, new DataType.Decimal(12, 3)), "Cannot change type");
        assertRefused(builder -> builder.setType(5, POINT), "Cannot change type");
        assertRefused(builder -> builder.setBloomFields(List.of(7)), "cannot refer to field 7");
        assertRefused(builder -> builder.setTimeIndex(OptionalInt.of(3)), "whole columns");
        assertRefused(_ -> TableDefinition.builder(), "from 1 to 16384 columns");
    }

    /// Stored blooms, buckets, sketches and bounds stay true only if a widening keeps hashes and order.
    @Test
    void testWideningKeepsHashAndOrder()
    {
        List<DataType> types = new ArrayList<>(List.of(Primitive.INT8, Primitive.INT16, Primitive.INT32, Primitive.INT64, Primitive.FLOAT32, Primitive.FLOAT64, Primitive.DATE));
        for (int precision : new int[] {3, 6, 9, 12}) {
            types.addAll(List.of(new DataType.Decimal(precision * 3, 2), new DataType.Timestamp(precision, false), new DataType.Timestamp(precision, true)));
            types.addAll(List.of(new DataType.Time(precision, false), new DataType.Time(precision, true)));
        }
        Random random = new Random(1);
        for (List<DataType> pair : Lists.cartesianProduct(types, types)) {
            DataType from = pair.getFirst();
            DataType to = pair.getLast();
            for (int round = 0; round < 20 && Widening.isAllowed(from, to) && from.physicalType() != PhysicalType.WIDE; round++) {
                Scalar left = Scalar.of(from == Primitive.INT8 || from == Primitive.INT16 ? (byte) random.nextInt() : random.nextInt() / 4);
                Scalar right = Scalar.of((byte) random.nextInt());
                assertThat(ValueHash.of(to, Widening.widen(from, to, left))).as("%s", pair).isEqualTo(ValueHash.of(from, left));
                assertThat(ValueOrder.of(to).orElseThrow().compare(Widening.widen(from, to, left), Widening.widen(from, to, right)))
                        .as("%s", pair)
                        .isEqualTo(ValueOrder.of(from).orElseThrow().compare(left, right));
            }
        }
    }

    @Test
    void testBucketsAreFrozen()
    {
        assertThat(LongStream.of(0, 0x4000_0000_0000_0000L, Long.MIN_VALUE, -1).map(hash -> PartitionField.bucket(hash, 10))).containsExactly(0L, 2L, 5L, 9L);
        assertThat(PartitionField.bucket(-1, Integer.MAX_VALUE)).isEqualTo(Integer.MAX_VALUE - 1);
    }

    private void assertRefused(UnaryOperator<DefinitionBuilder> edit, String message)
    {
        assertThatThrownBy(() -> edit.apply(definition.toBuilder()).build()).isInstanceOf(MetastoreException.Invalid.class).hasMessageContaining(message);
    }

    private static DataType struct(Member... members)
    {
        return new DataType.Struct(List.of(members));
    }
}
