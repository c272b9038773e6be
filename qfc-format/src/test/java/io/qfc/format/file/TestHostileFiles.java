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
import io.qfc.format.qfc1.DamagedFile;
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
import java.util.stream.Stream;

import static io.qfc.format.qfc1.HandmadeFile.hex;
import static io.qfc.format.qfc1.HandmadeFile.patch;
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
        for (DamagedFile damaged : Stream.of(DamagedFile.version1(), DamagedFile.ofFrame("v2", version2(1, "01 07")), version2Damage()).flatMap(List::stream).toList()) {
            causes.put(damaged.saveIn(directory), damaged.cause());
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

    /// The checksums are right, so that the checks of the decoders are reached.
    private static List<DamagedFile> version2Damage()
            throws IOException
    {
        String word = "ffffffffffffffff";
        String values = "41 01" + "07".repeat(65);
        return List.of(
                new DamagedFile("v2 code", version2(2, "09 02  01 00000000 02000000  01 0708"), "column c: a code is outside its table of 2"),
                new DamagedFile("v2 huge dictionary", version2(2, "09 808080808020"), "1099511627776"),
                new DamagedFile("v2 long run", version2(16, "07 01 11 01 07"), "column c: runs cover 17 rows, not 16"),
                new DamagedFile("v2 long runs", version2(16, "07 02 10 01 08000000 09000000 01 0708"), "do not add up to 16"),
                // A mask does not state its width, so a wrong one misplaces all that follows
                new DamagedFile("v2 narrow mask", version2(65, "03 01 01" + word + values), "column c: "),
                new DamagedFile("v2 wide mask", version2(65, "03 01 01" + word.repeat(3) + values), "column c: "),
                new DamagedFile("v2 mask of other values", version2(65, "03 01 01" + word + word + "40 01" + "07".repeat(64)), "65 rows are not null but 64 values are stored"),
                new DamagedFile("v2 missing values", version2(1 << 24, "01 0708"), "cut short"),
                new DamagedFile("v2 later encoding", version2(1, "7f"), "written by a newer version"));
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

    private Path save(String name, Slice file)
            throws IOException
    {
        return Files.write(directory.resolve(name + ".qfc"), file.getBytes());
    }
}
