package io.qfc.plugin.foreign;

import com.google.common.base.Splitter;
import io.trino.Session;
import io.trino.parquet.writer.ParquetWriter;
import io.trino.parquet.writer.ParquetWriterOptions;
import io.trino.spi.Page;
import io.trino.spi.QueryId;
import io.trino.spi.block.LongArrayBlock;
import io.trino.testing.sql.TestTable;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

import static io.qfc.plugin.error.QfcErrorCode.QFC_BAD_INPUT;
import static io.qfc.plugin.error.QfcErrorCode.QFC_CORRUPT_FILE;
import static io.trino.spi.StandardErrorCode.TYPE_MISMATCH;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.testing.TestingAccessControlManager.TestingPrivilegeType.SELECT_COLUMN;
import static io.trino.testing.TestingAccessControlManager.privilege;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

final class TestParquetFiles
        extends AbstractForeignFilesTest
{
    private static final Path SHARED = Path.of("../../shared/parquet");

    /// Handles and splits travel to another node.
    @Override
    protected int nodeCount()
    {
        return 2;
    }

    @Test
    void testExportAndReadEveryType()
    {
        String values = "true, TINYINT '-1', SMALLINT '2', 3, BIGINT '4', REAL '0.1', nan(), 1.50, DECIMAL '12345678901234567890.1', VARCHAR 'é', X'00ff', " +
                "UUID '12151fd2-7586-11e9-8f9e-2a86e4085a59', DATE '1500-01-01', TIME '01:02:03.000004', TIMESTAMP '1969-12-31 23:59:59.999', TIMESTAMP '2020-01-01 00:00:00.000000001', " +
                "TIMESTAMP '2020-01-01 00:00:00.001 UTC', TIMESTAMP '2020-01-01 00:00:00.000001 UTC', ARRAY[ARRAY[1, NULL], NULL, ARRAY[]], MAP(ARRAY[VARCHAR 'k'], ARRAY[ARRAY[1e0]]), " +
                "CAST(ROW(1, ROW(NULL)) AS ROW(a integer, b ROW(c date)))";
        assertUpdate("CREATE TABLE every (%s) AS SELECT %s".formatted(IntStream.range(0, 21).mapToObj("c%s"::formatted).collect(joining(", ")), values), 1);
        assertUpdate("INSERT INTO every (c3) VALUES 5, 6", 2);
        assertUpdate("DELETE FROM every WHERE c3 = 6", 1);
        Path file = export("every");
        assertThat(query(select(file))).matches("TABLE every");
        assertThat(query("SELECT count(*) FROM %s JOIN every USING (c3)".formatted(relation(file)))).matches("VALUES BIGINT '2'");

        assertUpdate("CALL system.import_files('tpch', 'again', '%s')".formatted(file));
        assertThat(query("TABLE again")).matches("TABLE every");
    }

    @Test
    void testExportIsConfined()
    {
        assertUpdate("CREATE TABLE confined AS SELECT 1 n", 1);
        Path file = export("confined");
        assertQueryFails("ALTER TABLE confined EXECUTE export_parquet(file_name => '%s')".formatted(file.getFileName()), ".*FileAlreadyExistsException");
        assertThat(read(file)).isEqualTo("n integer: [1]");
        assertQueryFails("ALTER TABLE confined EXECUTE export_parquet(file_name => '../x')", ".*without a folder");
        assertAccessDenied("ALTER TABLE confined EXECUTE export_parquet(file_name => 'x')", "Cannot select.*", privilege("confined.n", SELECT_COLUMN));

        assertUpdate("CREATE TABLE addresses AS SELECT IPADDRESS '::1' ip", 1);
        assertQueryFails("ALTER TABLE addresses EXECUTE export_parquet(file_name => 'x')", "Column ip has the type ipaddress, which Parquet lacks.*");
        assertThat(root.resolve("exports/x")).doesNotExist();
    }

    @Test
    void testFilesUniteByName()
            throws IOException
    {
        Path folder = newFolder();
        write(folder.resolve("k=1/a.parquet"), exported("SELECT 1 n, CAST(ROW(1) AS ROW(a integer)) r, X'61' b"));
        write(folder.resolve("k=2/b.parquet"), exported("SELECT CAST(ROW(true, 5000000000) AS ROW(z boolean, a bigint)) r, 2.5 n"));
        assertThat(read(folder, "columns => DESCRIPTOR(b varchar)")).isEqualTo("n decimal(11,1), r row(\"a\" bigint, \"z\" boolean), b varchar, k bigint: [1.0, [1, null], a, 1] [2.5, [5000000000, true], null, 2]");
        assertThat(scannedRows("SELECT n FROM %s WHERE k = 2".formatted(relation(folder)))).isEqualTo(1);
        assertRefused(QFC_BAD_INPUT, "b.parquet, column 'n': '2.5' does not fit the type integer", folder, "columns => DESCRIPTOR(n integer)");

        write(folder.resolve("k=3/c.parquet"), exported("SELECT 'x' n"));
        assertRefused(TYPE_MISMATCH, "c.parquet, column 'n': its type is varchar, but earlier files have decimal(11,1)", folder);
    }

    @Test
    void testRowGroupsAreSplitAndPruned()
            throws IOException
    {
        Path file = writeLongs("required int64 n;", LongStream.range(0, 1000).toArray());
        Session small = Session.builder(getSession()).setCatalogSessionProperty("qfc", "max_split_size", "700B").build();
        assertThat(query(small, "SELECT count(*), sum(n) FROM " + relation(file))).matches("VALUES (BIGINT '1000', BIGINT '499500')");
        String filtered = "SELECT n FROM %s WHERE %%s BETWEEN 250 AND 260".formatted(relation(file));
        assertSameRows(filtered.formatted("n"), filtered.formatted("abs(n)"));
        assertThat(scannedRows(filtered.formatted("n"))).isEqualTo(100);
        assertThat(scannedRows(filtered.formatted("abs(n)"))).isEqualTo(1000);
    }

    @Test
    void testTypesThatTheLibraryLacks()
            throws IOException
    {
        Path unsigned = writeLongs("required int64 n (INTEGER(64,false));", 1, -1);
        assertThat(read(unsigned)).isEqualTo("n decimal(20,0): [18446744073709551615] [1]");
        assertThat(computeScalar("SELECT count(*) FROM %s WHERE n > 5".formatted(relation(unsigned)))).isEqualTo(1L);
        assertThat(read(writeLongs("required int64 n (TIME(NANOS,false));", 1))).isEqualTo("n time(9): [00:00:00.000000001]");
    }

    /// The file was written by pyarrow, and has the values 1, 2 and 3 four times.
    @Test
    void testFilterOnDictionaryThatIsCompressedWithLz4()
            throws IOException
    {
        Path file = write(newFolder().resolve("a.parquet"), Files.readAllBytes(Path.of("../test-resources/parquet/lz4-dictionary.parquet")));
        assertThat(computeScalar("SELECT count(*) FROM %s WHERE n = 2".formatted(relation(file)))).isEqualTo(4L);
    }

    @Test
    void testTextDeclaredAsBytes()
            throws IOException
    {
        Path file = write(newFolder().resolve("a.parquet"), exported("SELECT VARCHAR '1234' AS c"));
        assertThat(query(select(file, "columns => DESCRIPTOR(c varbinary)"))).matches("VALUES to_utf8('1234')");
    }

    @Test
    void testDamage()
            throws IOException
    {
        byte[] bytes = exported("SELECT n, ARRAY[format('%s', n)] a FROM UNNEST(sequence(1, 50)) t(n)");
        assertRefused(QFC_CORRUPT_FILE, "a.parquet cannot be read as Parquet", write(newFolder().resolve("a.parquet"), Arrays.copyOf(bytes, bytes.length - 1)));
        assertRefused(QFC_CORRUPT_FILE, "a.parquet cannot be read as Parquet", file("a.parquet", ""));
        Arrays.fill(bytes, 4, 40, (byte) -1);
        assertRefused(QFC_CORRUPT_FILE, "a.parquet cannot be read as Parquet", write(newFolder().resolve("a.parquet"), bytes));
    }

    /// The files of apache/parquet-testing are not part of the project.
    @Test
    void testFilesOfOtherWriters()
            throws IOException
    {
        Assumptions.assumeTrue(Files.exists(SHARED));
        for (String line : Files.readAllLines(SHARED.resolve("rows.tsv"))) {
            List<String> entry = Splitter.on('\t').splitToList(line);
            Path file = write(newFolder().resolve(entry.getFirst()), Files.readAllBytes(SHARED.resolve(entry.getFirst())));
            assertThat(getQueryRunner().execute(select(file)).getRowCount()).as(entry.getFirst()).hasToString(entry.getLast());
        }
    }

    private long scannedRows(String sql)
    {
        QueryId query = getQueryRunner().executeWithPlan(getSession(), sql).queryId();
        return getQueryRunner().getCoordinator().getQueryManager().getFullQueryInfo(query).getQueryStats().getPhysicalInputPositions();
    }

    private Path export(String table)
    {
        computeActual("ALTER TABLE %1$s EXECUTE export_parquet(file_name => '%1$s.parquet')".formatted(table));
        return root.resolve("exports").resolve(table + ".parquet");
    }

    private byte[] exported(String query)
            throws IOException
    {
        try (TestTable table = newTrinoTable("exported", "AS " + query)) {
            return Files.readAllBytes(export(table.getName()));
        }
    }

    /// In row groups of a hundred, and under a name without an extension.
    private Path writeLongs(String field, long... values)
            throws IOException
    {
        MessageType schema = MessageTypeParser.parseMessageType("message m { %s }".formatted(field));
        ParquetWriterOptions options = ParquetWriterOptions.builder().setMaxRowGroupRowCount(100).build();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ParquetWriter writer = new ParquetWriter(bytes, schema, Map.of(List.of("n"), BIGINT), options, CompressionCodec.SNAPPY, "test", Optional.empty(), Optional.empty())) {
            writer.write(new Page(new LongArrayBlock(values.length, Optional.empty(), values)));
        }
        return write(newFolder().resolve("000000_0"), bytes.toByteArray());
    }
}
