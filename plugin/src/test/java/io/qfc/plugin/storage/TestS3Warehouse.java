package io.qfc.plugin.storage;

import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.CatalogSetup;
import io.qfc.plugin.QfcQueryRunner;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.util.List;

import static io.airlift.slice.Slices.utf8Slice;
import static io.qfc.plugin.error.QfcErrorCode.QFC_MISSING_FILE;
import static io.trino.spi.StandardErrorCode.PERMISSION_DENIED;
import static org.assertj.core.api.Assertions.assertThat;

/// The catalog `source` writes the files that are outside files to `qfc`.
final class TestS3Warehouse
        extends AbstractQfcTest
{
    private S3Server s3;

    @Override
    protected void configure(CatalogSetup catalogs)
            throws Exception
    {
        s3 = closeAfterClass(S3Server.start());
        catalogs.addCatalogProperty("qfc.external-locations", "s3://lake/open");
        s3.catalogProperties("open/warehouse").forEach(catalogs::addCatalogProperty);
    }

    @BeforeAll
    void createSourceCatalog()
    {
        QfcQueryRunner.createCatalog(getQueryRunner(), "source", s3.catalogProperties("open/source"));
        assertUpdate("CREATE SCHEMA source.files");
    }

    @Test
    void testColdFileOpensInOneRequestAndNeighboursAreReadTogether()
    {
        String expected = "SELECT * FROM tpch.tiny.orders ORDER BY orderkey LIMIT 8000";
        assertUpdate("CREATE TABLE orders AS " + expected, 8000);
        s3.takeRequests();

        // The footer, and then all nine columns at once
        assertSameRows("SELECT * FROM orders", expected);
        assertThat(dataRequests()).hasSize(2).allMatch(request -> request.startsWith("GET "));

        assertSameRows("SELECT * FROM orders", expected);
        assertThat(dataRequests()).isEmpty();
    }

    @Test
    void testOutsideFileOpensInTwoRequests()
    {
        // One file has a small footer and much data, and the other a footer longer than the first read
        for (int groupRows : List.of(10_000, 10)) {
            String table = "source.files.groups_" + groupRows;
            assertUpdate("CREATE TABLE %s WITH (format_version = 1, row_group_rows = %s) AS SELECT orderkey, comment FROM tpch.tiny.orders".formatted(table, groupRows), 15_000);
            String file = (String) computeScalar("SELECT \"$path\" FROM %s LIMIT 1".formatted(table));
            s3.takeRequests();
            assertQuery("EXPLAIN (TYPE VALIDATE) SELECT * FROM TABLE(system.read_files('%s'))".formatted(file), "VALUES true");
            assertThat(dataRequests()).filteredOn(request -> request.startsWith("GET /lake/open")).hasSize(2);
        }
    }

    @Test
    void testCsvFolder()
            throws IOException
    {
        S3Server.store(s3.endpoint(), "open/drop").overwrite("year=2026/a.csv", utf8Slice("n\n1\n"));
        assertQuery("SELECT * FROM TABLE(system.read_files('s3://lake/open/drop'))", "VALUES (1, 2026)");
    }

    @Test
    void testOutsideFiles()
    {
        assertUpdate("CREATE TABLE source.files.nation WITH (format_version = 1) AS SELECT * FROM tpch.tiny.nation", 25);
        String file = (String) computeScalar("SELECT DISTINCT \"$path\" FROM source.files.nation");
        String folder = file.substring(0, file.indexOf("/data/"));
        assertQuery("SELECT name FROM TABLE(system.read_files('%s')) WHERE nationkey = 17".formatted(folder), "VALUES 'PERU'");

        assertUpdate("CALL system.import_files('tpch', 'imported', '%s/')".formatted(folder));
        computeActual("ALTER TABLE imported EXECUTE add_files(location => '%s')".formatted(file));
        assertUpdate("DROP TABLE source.files.nation");
        assertUpdate("CALL source.system.purge_dropped_tables()");
        assertQuery("SELECT count(name), sum(nationkey) FROM imported", "VALUES (50, 600)");
        assertThat(query("SELECT * FROM TABLE(system.read_files('%s'))".formatted(file))).failure().hasErrorCode(QFC_MISSING_FILE);
    }

    @Test
    void testLocationsThatAreRefused()
    {
        assertUpdate("CREATE TABLE salaries AS SELECT 1 AS id", 1);
        String own = (String) computeScalar("SELECT \"$path\" FROM salaries");
        for (String location : List.of(own, own.replace("s3:", "s3a:"), "s3://lake/open/source/../warehouse", "s3://lake/open//warehouse", "s3://lake/opened", "s3://lake/", "s3://pond/open")) {
            s3.takeRequests();
            assertThat(query("SELECT * FROM TABLE(system.read_files('%s'))".formatted(location))).failure().hasErrorCode(PERMISSION_DENIED);
            assertThat(s3.takeRequests()).isEmpty();
        }
        assertThat(query("SELECT * FROM TABLE(system.read_files('s3://lake/open'))")).failure().hasMessageContaining("it leads into the warehouse");
    }

    private List<String> dataRequests()
    {
        return s3.takeRequests().stream().filter(request -> request.contains(".qfc")).toList();
    }
}
