package io.qfc.plugin.external;

import com.google.common.io.MoreFiles;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.container.FormatVersion;
import io.qfc.format.file.QfcWriter;
import io.qfc.format.file.WriterOptions;
import io.qfc.format.qfc1.HandmadeFile;
import io.qfc.format.qfc1.Qfc1Type;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Field;
import io.qfc.format.schema.Schema;
import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.CatalogSetup;
import io.qfc.plugin.QfcQueryRunner;
import io.trino.spi.ErrorCodeSupplier;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import static com.google.common.io.RecursiveDeleteOption.ALLOW_INSECURE;
import static io.qfc.plugin.error.QfcErrorCode.QFC_CORRUPT_FILE;
import static io.qfc.plugin.error.QfcErrorCode.QFC_MISSING_FILE;
import static io.trino.spi.StandardErrorCode.COLUMN_NOT_FOUND;
import static io.trino.spi.StandardErrorCode.CONSTRAINT_VIOLATION;
import static io.trino.spi.StandardErrorCode.DUPLICATE_COLUMN_NAME;
import static io.trino.spi.StandardErrorCode.INVALID_ARGUMENTS;
import static io.trino.spi.StandardErrorCode.MISSING_COLUMN_NAME;
import static io.trino.spi.StandardErrorCode.PERMISSION_DENIED;
import static io.trino.spi.StandardErrorCode.SCHEMA_NOT_FOUND;
import static io.trino.spi.StandardErrorCode.TABLE_ALREADY_EXISTS;
import static io.trino.spi.StandardErrorCode.TYPE_MISMATCH;
import static io.trino.testing.TestingAccessControlManager.TestingPrivilegeType.ADD_COLUMN;
import static io.trino.testing.TestingAccessControlManager.TestingPrivilegeType.CREATE_TABLE;
import static io.trino.testing.TestingAccessControlManager.TestingPrivilegeType.EXECUTE_FUNCTION;
import static io.trino.testing.TestingAccessControlManager.TestingPrivilegeType.INSERT_TABLE;
import static io.trino.testing.TestingAccessControlManager.privilege;
import static io.trino.testing.TransactionBuilder.transaction;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/// The warehouse lies within the one external location, which is the harder case.
final class TestExternalFiles
        extends AbstractQfcTest
{
    private Path base;
    private Path root;

    @Override
    protected void configure(CatalogSetup catalogs)
            throws IOException
    {
        base = Files.createTempDirectory("outside").toRealPath();
        closeAfterClass(() -> MoreFiles.deleteRecursively(base, ALLOW_INSECURE));
        root = Files.createDirectory(base.resolve("open files"));
        catalogs.addCatalogProperty("qfc.warehouse", root.resolve("warehouse").toString())
                .addCatalogProperty("qfc.external-locations", root.toString());
    }

    @Test
    void testFolderMatchesColumnsByName()
            throws IOException
    {
        export("mixed/a.qfc", "SELECT 1 AS id, 'x' AS name, CAST(ROW(1, 2) AS row(p int, q int)) AS point");
        export("mixed/2024/b.QFC", "SELECT CAST(ROW(4, 3) AS row(q int, p int)) AS point, BIGINT '2' AS id, 'longer' AS name, true AS extra");
        write("mixed/c.qfc", "ID");
        for (String stray : List.of("_SUCCESS", ".DS_Store", "._a.qfc", "notes.txt", "_temporary/d.qfc")) {
            Files.writeString(newFile("mixed/" + stray), "stray");
        }
        String rows = "SELECT id, name, point.p, point.q, extra FROM ";
        String expected = "VALUES (1, 'x', 1, 2, NULL), (2, 'longer', 3, 4, true), (7, NULL, NULL, NULL, NULL)";
        assertQuery(rows + readFiles("mixed"), expected);
        assertQuery("SELECT name FROM " + readFiles("mixed") + " WHERE id = 1 AND point.q = 2", "VALUES 'x'");
        assertQuery("SELECT id FROM TABLE(system.read_files('%s'))".formatted(root.resolve("mixed/c.qfc").toUri()), "VALUES 7");

        assertUpdate(importFiles("mixed", "mixed/"));
        assertQuery(rows + "mixed", expected);
        assertQuery("SELECT count(*) FROM mixed JOIN " + readFiles("mixed") + " USING (id)", "VALUES 3");
    }

    @Test
    void testVersion2FileOfManyTypesAndZones()
            throws IOException
    {
        String rows =
                """
                SELECT orderkey, orderdate, CAST(totalprice AS decimal(30, 2)) AS price, IF(custkey % 3 = 0, nan(), totalprice) AS ratio, comment || comment AS text,
                    CAST(clerk AS char(80)) AS clerk, IF(custkey % 5 > 0, CAST(ROW(custkey, ARRAY[orderstatus, NULL]) AS row(id bigint, tags array(varchar)))) AS customer,
                    MAP(ARRAY[orderpriority], ARRAY[shippriority]) AS priorities, with_timezone(CAST(orderdate AS timestamp(9)), 'Asia/Tokyo') AS placed
                FROM tpch.tiny.orders""";
        export("typed.qfc", rows);
        assertUpdate(importFiles("typed", "typed.qfc"));
        String checksum = "SELECT checksum(ROW(orderkey, orderdate, price, ratio, text, clerk, customer, priorities, placed)) FROM ";
        assertThat(query(checksum + "typed")).matches(checksum + "(" + rows + ")");
        assertThat(query(checksum + readFiles("typed.qfc"))).matches(checksum + "(" + rows + ")");
        assertThat(computeActual("SHOW STATS FOR typed").getMaterializedRows()).isEqualTo(computeActual("SHOW STATS FOR exported").getMaterializedRows());
    }

    @Test
    void testOriginalsAreCopied()
            throws IOException
    {
        Path original = write("copied/a.qfc", "id");
        assertUpdate(importFiles("kept", "copied"));
        assertUpdate(importFiles("dropped", "copied"));
        assertUpdate("DROP TABLE dropped");
        assertThat(original).exists();

        computeActual(addFiles("kept", "copied/a.qfc"));
        Files.delete(original);
        assertQuery("SELECT id FROM kept", "VALUES 7, 7");
    }

    @Test
    void testOverwrittenFileIsReadAfresh()
            throws IOException
    {
        Path file = write("changing.qfc", "a");
        FileTime modified = Files.getLastModifiedTime(file);
        assertQuery("SELECT a FROM " + readFiles("changing.qfc"), "VALUES 7");
        Files.write(file, HandmadeFile.of(Qfc1Type.INT64, 1, "00 01 00 10", "00 01 01 0210 0210").getBytes());
        Files.setLastModifiedTime(file, modified);
        assertQuery("SELECT c FROM " + readFiles("changing.qfc"), "VALUES 8");
    }

    @Test
    void testClosedAndOpenTables()
            throws IOException
    {
        write("wider.qfc", "Extra", "ID");
        assertUpdate("CREATE TABLE growing (id bigint, note varchar)");
        assertRefused(addFiles("growing", "wider.qfc"), COLUMN_NOT_FOUND, "wider.qfc has columns that the table lacks: [extra]");

        assertUpdate("ALTER TABLE growing SET PROPERTIES closed = false");
        assertAccessDenied(addFiles("growing", "wider.qfc"), "Cannot add a column to table .*growing.*", privilege("growing", ADD_COLUMN));
        List<Path> before = warehouseFiles();
        assertThatThrownBy(() -> transaction(getQueryRunner().getTransactionManager(), getQueryRunner().getPlannerContext().getMetadata(), getQueryRunner().getAccessControl()).execute(getSession(), session -> {
            computeActual(session, addFiles("growing", "wider.qfc"));
            computeActual(session, "SELECT * FROM absent");
        })).hasMessageContaining("absent");
        assertThat(warehouseFiles()).as("files after a rollback").containsExactlyInAnyOrderElementsOf(before);

        computeActual(addFiles("growing", "wider.qfc"));
        assertQuery("SELECT * FROM growing", "VALUES (7, NULL, 7)");
    }

    @Test
    void testFilesAddedToAnArrangedTable()
            throws IOException
    {
        export("unarranged.qfc", "SELECT * FROM (VALUES (3, 'a'), (1, 'b'), (2, 'a')) t(id, kind)");
        assertUpdate("CREATE TABLE arranged (id bigint, kind varchar) WITH (partitioning = ARRAY['kind', 'bucket(id, 2)'], sorted_by = ARRAY['id'], bloom_filter_columns = ARRAY['id'])");
        assertUpdate("INSERT INTO arranged VALUES (4, 'a'), (5, 'b')", 2);
        computeActual(addFiles("arranged", "unarranged.qfc"));
        for (int round = 0; round < 2; round++) {
            assertQuery("SELECT kind, count(*), min(id) FROM arranged GROUP BY kind", "VALUES ('a', 3, 2), ('b', 2, 1)");
            assertQuery("SELECT kind FROM arranged WHERE id = 1", "VALUES 'b'");
            assertQueryOrdered("SELECT id FROM arranged ORDER BY id LIMIT 2", "VALUES 1, 2");
            assertQuery("SELECT count(*) FROM arranged a JOIN arranged b USING (id, kind)", "VALUES 5");
            computeActual("ALTER TABLE arranged EXECUTE optimize");
        }
    }

    @Test
    void testFilesThatDoNotFit()
            throws IOException
    {
        assertUpdate("CREATE TABLE strict (id integer NOT NULL)");
        write("unfit/long.qfc", "id");
        export("unfit/null.qfc", "SELECT * FROM (VALUES 1, NULL) t(id)");
        export("unfit/text.qfc", "SELECT 'one' AS id");
        assertRefused(addFiles("strict", "unfit/long.qfc"), TYPE_MISMATCH, "long.qfc has column 'id' of type bigint, which cannot be read as integer");
        assertRefused(addFiles("strict", "unfit/null.qfc"), CONSTRAINT_VIOLATION, "null.qfc has nulls in column 'id', which is NOT NULL");
        assertRefused("SELECT * FROM " + readFiles("unfit"), TYPE_MISMATCH, "text.qfc has column 'id'");

        assertUpdate("CREATE TABLE demanding (id bigint, name varchar NOT NULL)");
        assertRefused(addFiles("demanding", "unfit/long.qfc"), CONSTRAINT_VIOLATION, "long.qfc lacks column 'name', which is NOT NULL");
    }

    @Test
    void testNamesThatSqlCannotTellApart()
            throws IOException
    {
        write("collide.qfc", "Price", "id", "PRICE");
        write("unnamed.qfc", "id", "");
        write("hidden.qfc", "$path");
        assertRefusedEverywhere("collide.qfc", DUPLICATE_COLUMN_NAME, "collide.qfc has columns whose names collide, since SQL ignores case: 'Price' and 'PRICE'");
        assertRefusedEverywhere("unnamed.qfc", MISSING_COLUMN_NAME, "unnamed.qfc has columns with an empty name, at positions [2]");
        assertRefusedEverywhere("hidden.qfc", DUPLICATE_COLUMN_NAME, "taken by a hidden column");
    }

    @Test
    void testDamagedFileLeavesNothingBehind()
            throws IOException
    {
        write("damaged/a.qfc", "c");
        // Its footer is sound, but gives 1 as the greatest of 1 and 2
        Files.write(newFile("damaged/b.qfc"), HandmadeFile.of(Qfc1Type.INT64, 2, "00 02 00 02 04", "00 02 01 0202 0202").getBytes());
        assertUpdate("CREATE TABLE untouched (id bigint) WITH (closed = false)");
        List<Path> before = warehouseFiles();
        assertRefused(importFiles("never", "damaged"), QFC_CORRUPT_FILE, "damaged/b.qfc, column c: the stored maximum");
        assertRefused(addFiles("untouched", "damaged"), QFC_CORRUPT_FILE, "damaged/b.qfc, column c: the stored maximum");
        assertThat(warehouseFiles()).containsExactlyInAnyOrderElementsOf(before);
    }

    @Test
    void testNoWayOutOfTheExternalLocations()
            throws IOException
    {
        Path secret = write("../secret/a.qfc", "id");
        write("../open files too/a.qfc", "id");
        Files.createSymbolicLink(newFile("links/file/a.qfc"), secret);
        Files.createSymbolicLink(newFile("links/folder/in"), secret.getParent());
        for (String location : List.of("../secret/a.qfc", "../secret/absent.qfc", "../open files too", "links/file", "links/file/a.qfc", "links/folder", "links/folder/in/a.qfc", "links/folder/in/absent")) {
            assertRefusedEverywhere(location, PERMISSION_DENIED, "it leads outside qfc.external-locations");
        }
        assertRefused("SELECT * FROM TABLE(system.read_files('s3://bucket/a.qfc'))", PERMISSION_DENIED, "it leads outside qfc.external-locations");

        // Links that stay within are followed, and no file is read twice
        Files.createSymbolicLink(newFile("within/again.qfc"), write("within/a.qfc", "id"));
        Files.createSymbolicLink(newFile("within/loop"), root.resolve("within"));
        assertQuery("SELECT id FROM " + readFiles("within"), "VALUES 7");
    }

    @Test
    void testNoWayIntoTheWarehouse()
            throws IOException
    {
        assertUpdate("CREATE TABLE salaries AS SELECT 1 AS id", 1);
        Path data = Path.of((String) computeScalar("SELECT \"$path\" FROM salaries"));
        Files.createSymbolicLink(newFile("peek/a.qfc"), data);
        for (String location : List.of(root.relativize(data).toString(), "warehouse", "peek", "peek/../warehouse/tables")) {
            assertRefusedEverywhere(location, PERMISSION_DENIED, "it leads into the warehouse");
        }
    }

    @Test
    void testNothingIsOpenByDefault()
            throws IOException
    {
        QfcQueryRunner.createCatalog(getQueryRunner(), "shut", Map.of("qfc.warehouse", base.resolve("shut").toString()));
        assertRefused("SELECT * FROM TABLE(shut.system.read_files('%s'))".formatted(write("default.qfc", "id")), PERMISSION_DENIED, "the catalog sets no qfc.external-locations");
    }

    @Test
    void testAccessControl()
            throws IOException
    {
        write("guarded.qfc", "id");
        assertUpdate("CREATE TABLE guarded (id bigint)");
        assertAccessDenied("SELECT * FROM " + readFiles("guarded.qfc"), "Cannot execute function .*read_files", privilege("qfc.system.read_files", EXECUTE_FUNCTION));
        assertAccessDenied(importFiles("denied", "guarded.qfc"), "Cannot create table .*denied.*", privilege("denied", CREATE_TABLE));
        assertAccessDenied(addFiles("guarded", "guarded.qfc"), "Cannot insert into table .*guarded.*", privilege("guarded", INSERT_TABLE));
    }

    @Test
    void testBadArguments()
            throws IOException
    {
        write("fine.qfc", "id");
        Files.writeString(newFile("strays/_SUCCESS"), "");
        assertRefusedEverywhere("absent.qfc", QFC_MISSING_FILE, "absent.qfc: no such file");
        assertRefusedEverywhere("strays", QFC_MISSING_FILE, "There is no .qfc file at");
        assertRefusedEverywhere("strays/_SUCCESS", QFC_CORRUPT_FILE, "not a qfc file");
        assertRefused("SELECT * FROM TABLE(system.read_files(NULL))", INVALID_ARGUMENTS, "location must name a file or a folder");
        assertRefused("SELECT * FROM TABLE(system.read_files('file://host/a'))", INVALID_ARGUMENTS, "is not a valid location");
        assertRefused(importFiles("target", "fine.qfc"), TABLE_ALREADY_EXISTS, "target");
        assertRefused(importFiles("t", "fine.qfc").replace("tpch", "nowhere"), SCHEMA_NOT_FOUND, "nowhere");
    }

    private void assertRefusedEverywhere(String location, ErrorCodeSupplier code, String message)
    {
        computeActual("CREATE TABLE IF NOT EXISTS target (id bigint)");
        assertRefused("SELECT * FROM " + readFiles(location), code, message);
        assertRefused(importFiles("never", location), code, message);
        assertRefused(addFiles("target", location), code, message);
    }

    private void assertRefused(String sql, ErrorCodeSupplier code, String message)
    {
        assertThat(query(sql)).failure().hasErrorCode(code).hasMessageContaining(message);
    }

    private String readFiles(String location)
    {
        return "TABLE(system.read_files(location => '%s/%s'))".formatted(root, location);
    }

    private String importFiles(String table, String location)
    {
        return "CALL system.import_files(schema_name => 'tpch', table_name => '%s', location => '%s/%s')".formatted(table, root, location);
    }

    private String addFiles(String table, String location)
    {
        return "ALTER TABLE %s EXECUTE add_files(location => '%s/%s')".formatted(table, root, location);
    }

    /// A version 2 file of a query's rows.
    private void export(String location, String query)
            throws IOException
    {
        computeActual("CREATE OR REPLACE TABLE exported AS " + query);
        Files.copy(Path.of((String) computeScalar("SELECT DISTINCT \"$path\" FROM exported")), newFile(location));
    }

    /// A version 1 file of one row, with 7 in each column.
    private Path write(String location, String... columns)
            throws IOException
    {
        Path file = newFile(location);
        try (OutputStream output = Files.newOutputStream(file)) {
            Schema schema = Schema.of(Stream.of(columns).map(name -> Field.of(name, DataType.Primitive.INT64)).toList());
            QfcWriter writer = QfcWriter.create(output, schema, WriterOptions.builder().version(FormatVersion.V1).build());
            writer.write(new RecordBatch(1, Collections.nCopies(columns.length, new LongArray(new long[] {7}, null))));
            writer.finish();
        }
        return file;
    }

    private Path newFile(String location)
            throws IOException
    {
        Path file = root.resolve(location).normalize();
        MoreFiles.createParentDirectories(file);
        return file;
    }

    private List<Path> warehouseFiles()
            throws IOException
    {
        try (Stream<Path> files = Files.walk(root.resolve("warehouse"))) {
            return files.filter(Files::isRegularFile).toList();
        }
    }
}
