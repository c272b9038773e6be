package io.qfc.format.summary;

import io.airlift.slice.Slice;
import io.airlift.slice.XxHash64;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueHash;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.bytes.CorruptDataException;
import io.qfc.format.bytes.FormatException;
import io.qfc.format.bytes.UnsupportedFormatException;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldDataType;
import io.qfc.format.schema.SketchAlgorithm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import java.util.List;

import static io.airlift.slice.Slices.utf8Slice;
import static io.qfc.format.fuzz.Fuzzer.reseal;
import static io.qfc.format.summary.TestingSummaries.filled;
import static io.qfc.format.summary.TestingSummaries.readouts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestSummaryBytes
{
    private static final String EVERY_KIND = "io.qfc.format.summary.TestingSummaries#everyKind";
    private static final FieldDataType.State KLL = new FieldDataType.Sketch(new SketchAlgorithm.Kll(200));
    /// Sizes that reach each of the libraries' forms: empty, single, list, set and full.
    private static final int[] ROW_COUNTS = {0, 1, 5, 20, 500};

    @ParameterizedTest
    @MethodSource(EVERY_KIND)
    void testPartialBytesKeepEveryAnswer(FieldDataType.State type)
    {
        SummaryFactory factory = new SummaryFactory(type);
        for (int rows : ROW_COUNTS) {
            Summary summary = filled(type, 0, rows);
            Summary copy = factory.read(summary.toPartialBytes());
            copy.merge(factory.read(factory.create().toBytes()));
            assertThat(readouts(copy)).as("%s rows", rows).isNotEmpty().isEqualTo(readouts(summary));
        }
    }

    @ParameterizedTest
    @MethodSource(EVERY_KIND)
    void testMergeLeavesItsArgumentAlone(FieldDataType.State type)
    {
        Summary argument = filled(type, 0, 300);
        List<Object> before = readouts(argument);
        Summary target = new SummaryFactory(type).create();
        target.merge(argument);
        target.merge(filled(type, 300, 900));
        assertThat(readouts(argument)).isEqualTo(before);
    }

    @ParameterizedTest
    @MethodSource(EVERY_KIND)
    void testDamageIsRefused(FieldDataType.State type)
    {
        SummaryFactory factory = new SummaryFactory(type);
        Slice bytes = filled(type, 0, 20).toBytes();
        for (int position = 0; position < bytes.length(); position++) {
            Slice truncated = bytes.slice(0, position);
            Slice flipped = flip(bytes, position, position % Byte.SIZE);
            assertThatThrownBy(() -> factory.read(truncated)).isInstanceOf(CorruptDataException.class);
            assertThatThrownBy(() -> factory.read(flipped)).isInstanceOf(CorruptDataException.class);
        }
    }

    /// Behind a true checksum, bytes are refused with one of our errors, or are state that can be used and stored again.
    @ParameterizedTest
    @MethodSource(EVERY_KIND)
    void testMalformedBodies(FieldDataType.State type)
    {
        SummaryFactory factory = new SummaryFactory(type);
        Summary other = filled(type, 600, 700);
        int refused = 0;
        for (int rows : ROW_COUNTS) {
            Slice bytes = filled(type, 0, rows).toBytes();
            for (int position = 0; position < Math.min(bytes.length() - Integer.BYTES, 120); position++) {
                for (int bit = 0; bit < Byte.SIZE; bit++) {
                    try {
                        Summary summary = factory.read(reseal(flip(bytes, position, bit)));
                        TestingSummaries.use(factory, summary, other);
                    }
                    catch (FormatException _) {
                        refused++;
                    }
                    catch (RuntimeException | AssertionError e) {
                        throw new AssertionError("%s rows, byte %s, bit %s".formatted(rows, position, bit), e);
                    }
                }
            }
        }
        assertThat(refused).isPositive();
    }

    /// The expected bytes are worked out from `docs/format/summary-state.md`.
    @Test
    void testDocumentedLayout()
    {
        // 0.5 and 1.5 lie in bins -35 and 20 of base 1.01 / 0.99
        ByteWriter bins = new ByteWriter();
        List.of(0, 0, 2).forEach(bins::writeVarint);
        for (int step : new int[] {-35, 55}) {
            bins.writeSignedVarint(step);
            bins.writeVarint(1);
        }
        assertThat(filled(new FieldDataType.Sketch(new SketchAlgorithm.DdSketch(0.01)), 0, 2).toBytes()).isEqualTo(state("ddsketch(0.01)", bins));

        long hash = XxHash64.hash(0, XxHash64.hash(9001, ValueHash.of(DataType.Primitive.INT64, Scalar.of(7))));
        ByteWriter matrix = new ByteWriter();
        matrix.writeByte(1);
        matrix.writeLong(9001);
        List.of(1L, 1L, hash >>> 54).forEach(matrix::writeVarint);
        matrix.writeSignedVarint(hash % 2 == 0 ? 1 : -1);
        assertThat(filled(new FieldDataType.Sketch(new SketchAlgorithm.CountSketch(1024, 1)), 7, 8).toBytes()).isEqualTo(state("count_sketch(1024, 1)", matrix));
    }

    private static Slice state(String typeName, ByteWriter body)
    {
        ByteWriter state = new ByteWriter();
        state.writeByte(1);
        state.writeBlob(utf8Slice(typeName));
        state.writeSlice(body.toSlice());
        state.writeInt(0);
        return reseal(state.toSlice());
    }

    @Test
    void testOtherTypeAndNewerVersion()
    {
        Slice bytes = filled(KLL, 0, 5).toBytes();
        SummaryFactory smaller = new SummaryFactory(new FieldDataType.Sketch(new SketchAlgorithm.Kll(100)));
        assertThatThrownBy(() -> smaller.read(bytes)).isInstanceOf(CorruptDataException.class).hasMessage("the state is of type kll(200), not kll(100)");
        assertThatThrownBy(() -> smaller.create().merge(filled(KLL, 0, 5))).hasMessage("kll(100) cannot be combined with kll(200)");
        assertThatThrownBy(() -> new SummaryFactory(KLL).read(reseal(flip(bytes, 0, 1))))
                .isInstanceOf(UnsupportedFormatException.class)
                .hasMessageStartingWith("unknown summary state version 3");
    }

    @Test
    void testItemTypeAndSeedAreRecorded()
    {
        SummaryFactory factory = new SummaryFactory(new FieldDataType.Sketch(new SketchAlgorithm.Hll(12)));
        Summary numbers = factory.read(filled(factory.type(), 0, 5).toBytes());
        Summary text = factory.create();
        ((Input.Items) text).add(Item.of("1"));
        assertThatThrownBy(() -> numbers.merge(text)).hasMessage("state built from number items cannot be used with text items");
        assertThatThrownBy(() -> numbers.merge(factory.read(factory.create(7).toBytes()))).hasMessage("states with hash seeds 9001 and 7 cannot be combined");
    }

    @Test
    void testMemoryFollowsTheInput()
    {
        FieldDataType.State large = new FieldDataType.Sketch(new SketchAlgorithm.CountMin(1 << 20, 4));
        assertThat(filled(large, 0, 1).retainedBytes()).isLessThan(1000);
        assertThat(filled(large, 0, 1).toBytes().length()).isLessThan(100);
        assertThat(filled(large, 0, 1000).retainedBytes()).isBetween(4000L * 12, 4000L * 50);
    }

    private static Slice flip(Slice bytes, int position, int bit)
    {
        Slice copy = bytes.copy();
        copy.setByte(position, copy.getByte(position) ^ (1 << bit));
        return copy;
    }
}
