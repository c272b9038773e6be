package io.qfc.plugin.durability;

import com.google.common.io.MoreFiles;
import io.qfc.metastore.catalog.Catalog;
import io.qfc.metastore.store.LocalStore;
import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.QfcQueryRunner;
import io.qfc.plugin.error.Failures;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static org.assertj.core.api.Assertions.assertThat;

/// Names as people type them, and as nobody should.
final class TestNames
        extends AbstractQfcTest
{
    static List<String> names()
    {
        return List.of("..", "../../up/a\\b", "it's \"quoted\"", " a.b c ", "données 📈", "a\0b\n\u001b[31m%s%2f$x", "n".repeat(Catalog.MAX_NAME_LENGTH));
    }

    @ParameterizedTest
    @MethodSource("names")
    void testEverywhere(String name)
    {
        String id = identifier(name);
        String table = id + "." + id;
        assertUpdate("CREATE SCHEMA " + id);
        assertUpdate("CREATE TABLE %1$s (%2$s varchar, r row(%2$s bigint)) COMMENT %3$s WITH (partitioning = ARRAY[%4$s], sorted_by = ARRAY[%4$s], bloom_filter_columns = ARRAY[%3$s])"
                .formatted(table, id, literal(name), literal(id)));
        String create = (String) computeScalar("SHOW CREATE TABLE " + table);
        assertUpdate("DROP TABLE " + table);
        assertUpdate(create);

        assertUpdate("INSERT INTO %s VALUES (%s, ROW(1)), ('other', ROW(2))".formatted(table, literal(name)), 2);
        assertUpdate("UPDATE %s SET r = ROW(3) WHERE %s = %s".formatted(table, id, literal(name)), 1);
        assertThat(computeScalar("SELECT %2$s FROM %1$s WHERE r.%2$s = 3".formatted(table, id))).isEqualTo(name);
        assertThat(computeActual("SELECT partition.%1$s FROM %1$s.%2$s".formatted(id, identifier(name + "$partitions"))).getOnlyColumnAsSet()).containsExactlyInAnyOrder(name, "other");
        assertThat(computeActual("SHOW TABLES FROM " + id).getOnlyColumnAsSet()).containsExactly(name);

        assertUpdate("ALTER TABLE %s RENAME TO tpch.%s".formatted(table, id));
        assertUpdate("CREATE VIEW %s AS TABLE tpch.%s".formatted(table, id));
        assertQuery("SELECT count(*) FROM " + table, "VALUES 2");

        // No name has become a path
        assertThat(Failures.call("list files", () -> new LocalStore(QfcQueryRunner.warehouse(getDistributedQueryRunner())).list("")))
                .allMatch(file -> file.path().matches("(catalog|tables/[0-9a-f]{32}/[a-z]+)(/[0-9a-f]+)+\\.[a-z]+"));
    }

    @Test
    void testOverlongNamesAreRefused()
    {
        String name = "n".repeat(Catalog.MAX_NAME_LENGTH + 1);
        assertUpdate("CREATE TABLE short (x bigint)");
        for (String sql : List.of("CREATE SCHEMA %s", "CREATE TABLE %s (x bigint)", "CREATE VIEW %s AS SELECT 1 x", "ALTER TABLE short RENAME TO %s")) {
            assertThat(query(sql.formatted(name))).failure().hasErrorCode(NOT_SUPPORTED).hasMessageContaining("1024");
        }
    }

    @Test
    void testLongColumnNameAndPartitionValue()
    {
        String name = "c".repeat(60_000);
        assertUpdate("CREATE TABLE wordy WITH (partitioning = ARRAY['p']) AS SELECT 1 %s, rpad('', 100000, 'é') p".formatted(name), 1);
        assertThat(query("SELECT %s FROM wordy WHERE p = rpad('', 100000, 'é')".formatted(name))).matches("VALUES 1");
    }

    @Test
    void testWarehouseLocations(@TempDir Path directory)
            throws IOException
    {
        Path original = directory.resolve("my lake 100%#?é");
        QfcQueryRunner.createCatalog(getQueryRunner(), "original", Map.of("qfc.warehouse", original + "/"));
        assertUpdate("CREATE SCHEMA original.s");
        assertUpdate("CREATE TABLE original.s.t (x) AS VALUES 1, 2, 3", 3);
        assertUpdate("DELETE FROM original.s.t WHERE x = 2", 1);

        Path copy = directory.resolve("a copy");
        for (Path path : MoreFiles.fileTraverser().depthFirstPreOrder(original)) {
            Files.copy(path, copy.resolve(original.relativize(path)));
        }
        List<String> locations = List.of(copy.toString(), copy.toUri().toString(), "file:" + copy, "file://" + copy + "//");
        assertUpdate("DROP SCHEMA original.s CASCADE");
        for (int index = 0; index < locations.size(); index++) {
            QfcQueryRunner.createCatalog(getQueryRunner(), "copy" + index, Map.of("qfc.warehouse", locations.get(index)));
            assertUpdate("INSERT INTO copy%s.s.t VALUES 10".formatted(index), 1);
            assertQuery("SELECT sum(x + 0) FROM copy%s.s.t WHERE x <> 5".formatted(index), "VALUES " + (14 + 10 * index));
        }
    }

    private static String identifier(String name)
    {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    private static String literal(String text)
    {
        return "'" + text.replace("'", "''") + "'";
    }
}
