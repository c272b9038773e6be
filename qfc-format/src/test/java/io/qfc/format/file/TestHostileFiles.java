package io.qfc.format.file;

import com.google.common.collect.ImmutableMap;
import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.Scalar;
import io.qfc.format.bytes.Limit;
import io.qfc.format.layout.LayoutStrategies;
import io.qfc.format.layout.LayoutStrategy;
import io.qfc.format.layout.StructLayout;
import io.qfc.format.layout.WriteContext;
import io.qfc.format.qfc1.HandmadeFile;
import io.qfc.format.qfc1.Qfc1Sample;
import io.qfc.format.qfc1.Qfc1Type;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Field;
import io.qfc.format.schema.Schema;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

import static io.qfc.format.qfc1.HandmadeFile.hex;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

/// Damaged files of both versions are refused with their name and the cause, before any large allocation,
/// and huge but valid ones are read, all in a heap of 256 MB.
final class TestHostileFiles
{
    private static final long SMALL_ALLOCATION_BYTES = 4 << 20;
    private static final Map<String, String> SHARED_CAUSES = ImmutableMap.<String, String>builder()
            .put("bad_magic_.*", "does not start with the magic")
            .put("truncated_half", "does not end with a qfc magic")
            .put("truncated_to_.*", "it has only")
            .put("truncated_(footer|chunk)|huge_string_length", "cut short")
            .put("footer_length_.*", "the footer length is")
            .put("dictionary_code_out_of_range", "column distinct_8: a code is past its dictionary of 8")
            .put("rle_run_too_long", "column constant: a run of 17 goes past")
            .put("rle_runs_too_short", "column constant: the runs add up to 15")
            .put("validity_.*", "column i: the validity mask has")
            .put("unknown_encoding_.*", "column i: unknown encoding tag 9")
            .put("unknown_type_tag", "unknown type tag 4")
            .put("invalid_utf8_.*", "not valid UTF-8")
            .put("chunk_.*", "past the end of the file")
            .put("huge_dictionary_size", "1099511627776 dictionary entries do not fit")
            .put("huge_row_count_chunk.*", "but its row group has 16")
            .put("huge_row_count_(footer|consistent)", "1099511627776 rows in one chunk is past the limit")
            .buildOrThrow();

    @TempDir
    Path directory;

    @TestFactory
    List<DynamicTest> testDamagedFiles()
            throws Exception
    {
        Map<Path, String> causes = new LinkedHashMap<>();
        for (Path file : Qfc1Sample.sharedCorruptFiles()) {
            causes.put(file, SHARED_CAUSES.entrySet().stream().filter(entry -> file.getFileName().toString().matches("(" + entry.getKey() + ")\\.qfc")).map(Map.Entry::getValue).findFirst().orElse(""));
        }
        List<List<Damage>> damages = List.of(frameDamage("v1", Qfc1Sample.golden("encodings").bytes()), version1Damage(), frameDamage("v2", version2(1, "01 07")), version2Damage());
        for (Damage damage : damages.stream().flatMap(List::stream).toList()) {
            causes.put(save(damage.name(), damage.file()), damage.cause());
        }

        Iterator<SmallHeap.Outcome> outcomes = SmallHeap.scan(List.copyOf(causes.keySet())).iterator();
        List<DynamicTest> tests = new ArrayList<>();
        causes.forEach((file, cause) -> {
            SmallHeap.Outcome outcome = outcomes.next();
            tests.add(dynamicTest(file.getFileName().toString(), () -> {
                assertThat(outcome.result()).contains("Exception: " + file, cause);
                assertThat(outcome.allocatedBytes()).isLessThan(SMALL_ALLOCATION_BYTES);
            }));
        });
        return tests;
    }

    private static List<Damage> frameDamage(String version, Slice sound)
    {
        int size = sound.length();
        return List.of(
                new Damage(version + " head magic", patch(sound, 0, "50"), "does not start with the magic"),
                new Damage(version + " tail magic", patch(sound, size - 4, "50"), "does not end with a qfc magic"),
                new Damage(version + " later version", patch(sound, size - 1, "33"), "unknown format version 3"),
                new Damage(version + " truncated", sound.slice(0, size / 2), "it is truncated"),
                new Damage(version + " nearly empty", sound.slice(0, 8), "it has only 8 bytes"),
                new Damage(version + " footer past the end", patch(sound, size - 8, "00000100"), "the footer length is 65536"),
                new Damage(version + " longest footer", patch(sound, size - 8, "ffffffff"), "the footer length is 4294967295"));
    }

    private static List<Damage> version1Damage()
    {
        Slice sound = HandmadeFile.of(Qfc1Type.INT64, 1, "00 01 00 02");
        return List.of(
                new Damage("v1 code", HandmadeFile.of(Qfc1Type.INT64, 2, "01 02 00 02 0204 00 02"), "column c: a code is past its dictionary of 2"),
                new Damage("v1 code that wraps", HandmadeFile.of(Qfc1Type.INT64, 1, "01 01 00 01 02 8080808010"), "a code is past its dictionary"),
                new Damage("v1 huge dictionary", HandmadeFile.of(Qfc1Type.INT64, 1, "01 01 00 808080808020 02 00"), "dictionary entries do not fit"),
                new Damage("v1 long run", HandmadeFile.of(Qfc1Type.INT64, 16, "02 10 00 01 02 11"), "a run of 17 goes past"),
                new Damage("v1 short run", HandmadeFile.of(Qfc1Type.INT64, 16, "02 10 00 01 02 0f"), "the runs add up to 15"),
                new Damage("v1 narrow mask", HandmadeFile.of(Qfc1Type.INT64, 65, "00 41 01 01 0000000000000000"), "the validity mask has 1 words"),
                new Damage("v1 wide mask", HandmadeFile.of(Qfc1Type.INT64, 1, "00 01 01 02 0000000000000000 0000000000000000"), "the validity mask has 2 words"),
                new Damage("v1 missing values", HandmadeFile.of(Qfc1Type.FLOAT64, 1 << 24, "00 80808008 00 0102"), "cut short"),
                new Damage("v1 endless varint", HandmadeFile.of(Qfc1Type.INT64, 1, "00 01 00 ffffffffffffffffffff01"), "longer than 10 bytes"),
                new Damage("v1 huge text", HandmadeFile.of(Qfc1Type.UTF8, 1, "00 01 00 ffffffffffffffffff01"), "cut short"),
                new Damage("v1 character across values", HandmadeFile.of(Qfc1Type.UTF8, 2, "00 02 00 01c3 01a9"), "not valid UTF-8"),
                new Damage("v1 chunk rows", HandmadeFile.of(Qfc1Type.INT64, 1, "02 808080808020 00 00"), "but its row group has 1"),
                new Damage("v1 huge group", HandmadeFile.of(Qfc1Type.INT64, 1L << 40, "02 808080808020 00 01 02 808080808020"), "rows in one chunk is past the limit"),
                new Damage("v1 chunk encoding", HandmadeFile.of(Qfc1Type.INT64, 1, "09 01 00 02"), "unknown encoding tag 9"),
                new Damage("v1 bound tag", HandmadeFile.of(Qfc1Type.INT64, 1, "00 01 00 02", "00 01 01 05 00"), "unknown bound tag 5"),
                new Damage("v1 type tag", patch(sound, 11, "04"), "unknown type tag 4"),
                new Damage("v1 group columns", patch(sound, 15, "02"), "row group 0: it has 2 columns"),
                new Damage("v1 chunk offset", patch(sound, 23, "ff"), "past the end of the file"),
                new Damage("v1 many groups", HandmadeFile.frame(hex(""), patch(Slices.allocate(1 << 20), 0, "00 808020")), "chunks in one version 1 file is past the limit"));
    }

    /// The checksums are right, so that the checks of the decoders are reached.
    private static List<Damage> version2Damage()
            throws IOException
    {
        String word = "ffffffffffffffff";
        String values = "41 01" + "07".repeat(65);
        return List.of(
                new Damage("v2 code", version2(2, "09 02  01 00000000 02000000  01 0708"), "column c: a code is outside its table of 2"),
                new Damage("v2 huge dictionary", version2(2, "09 808080808020"), "1099511627776"),
                new Damage("v2 long run", version2(16, "07 01 11 01 07"), "column c: runs cover 17 rows, not 16"),
                new Damage("v2 long runs", version2(16, "07 02 10 01 08000000 09000000 01 0708"), "do not add up to 16"),
                // A mask does not state its width, so a wrong one misplaces all that follows
                new Damage("v2 narrow mask", version2(65, "03 01 01" + word + values), "column c: "),
                new Damage("v2 wide mask", version2(65, "03 01 01" + word.repeat(3) + values), "column c: "),
                new Damage("v2 mask of other values", version2(65, "03 01 01" + word + word + "40 01" + "07".repeat(64)), "65 rows are not null but 64 values are stored"),
                new Damage("v2 missing values", version2(1 << 24, "01 0708"), "cut short"),
                new Damage("v2 later encoding", version2(1, "7f"), "written by a newer version"));
    }

    @Test
    void testHugeFilesNeedLittleMemory()
            throws Exception
    {
        int rows = Limit.CHUNK_ROWS.maximum();
        List<Path> files = List.of(
                // Each would take 128 MB or far more if it were decoded whole
                save("plain", HandmadeFile.of(Qfc1Type.INT64, rows, patch(Slices.allocate(6 + rows), 0, "00 80808008 00"), "00 00 00 00 00")),
                save("codes", HandmadeFile.of(Qfc1Type.UTF8, rows, patch(Slices.allocate(108 + rows), 0, "01 80808008 00 01 64"), "00 00 00 00 00")),
                save("run", HandmadeFile.of(Qfc1Type.FLOAT64, rows, "02 80808008 00 01 0000000000000000 80808008")),
                // The sound twins of the damaged files above
                save("sound mask", version2(65, "03 01 01" + "ff".repeat(16) + "41 01" + "07".repeat(65))),
                save("sound codes", version2(2, "09 02  01 00000000 01000000  01 0708")));
        assertThat(SmallHeap.scan(files)).map(SmallHeap.Outcome::result).containsExactly(rows + " rows", rows + " rows", rows + " rows", "65 rows", "2 rows");
    }

    /// A file of one column of int8, whose one segment holds `encoded`.
    private static Slice version2(int rows, String encoded)
            throws IOException
    {
        LayoutStrategy strategy = (type, context) -> {
            WriteContext replacing = new WriteContext((_, content) -> context.segments().write(hex(encoded), content), context.encodings(), context.goal());
            return StructLayout.STRUCT.writer(type, (_, column) -> LayoutStrategies.flat().open(column.type(), replacing));
        };
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        QfcWriter writer = QfcWriter.create(bytes, Schema.of(Field.of("c", DataType.Primitive.INT8)), WriterOptions.builder().strategy(strategy).build());
        writer.write(RecordBatch.of(ColumnArrays.constant(DataType.Primitive.INT8, Scalar.of(7), rows)));
        writer.finish();
        return Slices.wrappedBuffer(bytes.toByteArray());
    }

    private static Slice patch(Slice file, int offset, String bytes)
    {
        Slice patched = file.copy();
        patched.setBytes(offset, hex(bytes));
        return patched;
    }

    private Path save(String name, Slice file)
            throws IOException
    {
        return Files.write(directory.resolve(name + ".qfc"), file.getBytes());
    }

    private record Damage(String name, Slice file, String cause) {}
}
