package io.qfc.plugin.durability;

import com.google.common.io.MoreFiles;
import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.CatalogSetup;
import io.qfc.plugin.QfcQueryRunner;
import io.trino.testing.MaterializedRow;
import io.trino.testing.QueryFailedException;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

import static io.qfc.plugin.error.QfcErrorCode.QFC_CORRUPT_FILE;
import static io.trino.testing.assertions.TrinoExceptionAssert.assertThatTrinoException;
import static org.assertj.core.api.Assertions.assertThat;

/// Damages each file of a table in turn, with all caches off. Every kind of query gives the right answer or names the file.
final class TestDamagedTable
        extends AbstractQfcTest
{
    private static final List<String> QUERIES = List.of(
            "SELECT * FROM t ORDER BY nationkey",
            "SELECT count(*), max(name) FROM t",
            "SELECT regionkey, sum(nationkey) FROM t WHERE name > 'C' GROUP BY 1 ORDER BY 1",
            "SELECT name FROM t ORDER BY nationkey DESC LIMIT 3");

    @Override
    protected void configure(CatalogSetup catalogs)
    {
        catalogs.addCatalogProperty("qfc.metadata-cache-size", "0B")
                .addCatalogProperty("qfc.footer-cache.max-size", "0B")
                .addCatalogProperty("qfc.segment-cache.max-size", "0B");
    }

    @Test
    void testEveryFile()
            throws IOException
    {
        assertUpdate("CREATE TABLE t AS SELECT * FROM tpch.tiny.nation WHERE nationkey < 20", 20);
        assertUpdate("DELETE FROM t WHERE nationkey = 19", 1);
        assertUpdate("INSERT INTO t SELECT * FROM tpch.tiny.nation WHERE nationkey = 20", 1);
        List<List<MaterializedRow>> expected = QUERIES.stream().map(sql -> computeActual(sql).getMaterializedRows()).toList();

        Random random = new Random(1);
        Set<String> noticed = new HashSet<>();
        for (Path file : MoreFiles.fileTraverser().depthFirstPreOrder(QfcQueryRunner.warehouse(getDistributedQueryRunner()))) {
            if (Files.isRegularFile(file)) {
                byte[] intact = Files.readAllBytes(file);
                byte[] flipped = intact.clone();
                flipped[random.nextInt(flipped.length)] ^= (byte) (1 << random.nextInt(Byte.SIZE));
                for (byte[] damaged : List.of(flipped, Arrays.copyOf(intact, random.nextInt(intact.length)))) {
                    Files.write(file, damaged);
                    if (isNoticed(file, expected)) {
                        noticed.add(MoreFiles.getFileExtension(file));
                    }
                }
                Files.write(file, intact);
            }
        }
        assertThat(noticed).containsExactlyInAnyOrder("qfc", "qfd", "qfm", "json");
    }

    private boolean isNoticed(Path file, List<List<MaterializedRow>> expected)
    {
        boolean noticed = false;
        for (int query = 0; query < QUERIES.size(); query++) {
            try {
                assertThat(getQueryRunner().execute(QUERIES.get(query)).getMaterializedRows()).as("with %s damaged", file).isEqualTo(expected.get(query));
            }
            catch (QueryFailedException e) {
                assertThatTrinoException(e).hasErrorCode(QFC_CORRUPT_FILE).hasMessageContaining(file.toString());
                noticed = true;
            }
        }
        return noticed;
    }
}
