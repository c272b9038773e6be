package io.qfc.metastore.catalog;

import io.qfc.metastore.catalog.Relation.Kind;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.TableId;
import io.qfc.metastore.table.Retention;
import io.qfc.metastore.table.Transaction;
import io.qfc.metastore.testing.FaultyStore;
import io.qfc.metastore.testing.MemoryStore;
import io.qfc.metastore.testing.Numbers;
import io.qfc.metastore.testing.TickingClock;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

import static io.airlift.slice.Slices.utf8Slice;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestCatalog
{
    private static final RelationName OTHER = new RelationName("s", "other");

    private final TickingClock clock = new TickingClock();
    private final MemoryStore memory = new MemoryStore(clock);
    private final FaultyStore store = new FaultyStore(memory);
    private final Numbers first = new Numbers(store, clock).create(1, 2, 3);
    private final Numbers second = new Numbers(memory, clock);
    private final Catalog catalog = first.catalog();

    @Test
    void testSchemas()
    {
        catalog.createSchema("a", Map.of("owner", "x"));
        assertThatThrownBy(() -> second.catalog().createSchema("a", Map.of())).isInstanceOf(MetastoreException.AlreadyExists.class);
        assertThatThrownBy(() -> catalog.renameSchema("a", "s")).isInstanceOf(MetastoreException.AlreadyExists.class);
        assertThatThrownBy(() -> catalog.dropSchema("b", false)).isInstanceOf(MetastoreException.NotFound.class).hasMessage("Schema b not found");
        assertThatThrownBy(() -> catalog.dropSchema("s", false)).isInstanceOf(MetastoreException.SchemaNotEmpty.class);

        catalog.renameSchema("a", "b");
        catalog.renameSchema("s", "a");
        assertThat(second.catalog().schemas()).containsExactly("a", "b");
        assertThat(second.catalog().schemaProperties("b")).contains(Map.of("owner", "x"));
        assertThat(second.rows(second.table(new RelationName("a", "t")).snapshot())).containsExactly(1L, 2L, 3L);
    }

    @Test
    void testCascadeRemovesOnlyItsSchema()
    {
        catalog.createSchema("s2", Map.of());
        catalog.createView(new RelationName("s2", "v"), "{}", false);
        catalog.createView(OTHER, "{}", false);
        catalog.createMaterializedView(new RelationName("s", "m"), "{}", Numbers.DEFINITION, false);
        catalog.dropSchema("s", true);
        assertThat(second.catalog().relations(Optional.empty())).extracting(Relation::name).containsExactly(new RelationName("s2", "v"));
        assertThat(memory.list("tables")).isEmpty();
    }

    @Test
    void testKindsShareOneNamespace()
    {
        assertThatThrownBy(() -> catalog.createView(Numbers.NAME, "{}", true)).hasMessage("Table 's.t' already exists");
        assertThatThrownBy(() -> catalog.drop(Numbers.NAME, Kind.VIEW)).hasMessage("View 's.t' does not exist");
        catalog.createView(OTHER, "1", false);
        assertThatThrownBy(() -> catalog.createView(OTHER, "2", false)).hasMessage("View 's.other' already exists");
        assertThatThrownBy(() -> catalog.rename(Numbers.NAME, OTHER, Kind.TABLE)).isInstanceOf(MetastoreException.AlreadyExists.class);
        catalog.createView(OTHER, "2", true);
        store.beforePublishing(() -> second.catalog().editDocument(OTHER, Kind.VIEW, document -> document + "3"));
        catalog.editDocument(OTHER, Kind.VIEW, document -> document + "4");
        assertThat(second.catalog().find(OTHER).flatMap(Relation::document)).contains("234");
    }

    @Test
    void testReplacingMaterializedViewDropsItsStorage()
    {
        TableId old = catalog.createMaterializedView(OTHER, "1", Numbers.DEFINITION, false).tableId();
        TableId fresh = catalog.createMaterializedView(OTHER, "2", Numbers.DEFINITION, true).tableId();
        assertThat(catalog.find(OTHER)).contains(new Relation(OTHER, Kind.MATERIALIZED_VIEW, Optional.of(fresh), Optional.of("2")));
        assertThat(memory.list(catalog.directory(old).path())).isEmpty();
    }

    @Test
    void testInsertFollowsItsTableThroughRename()
    {
        Transaction insert = first.inserting(4);
        second.catalog().rename(Numbers.NAME, OTHER, Kind.TABLE);
        second.createTable(Numbers.NAME, 9);
        insert.commit();
        assertThat(first.rows()).containsExactly(9L);
        assertThat(first.rows(first.table(OTHER).snapshot())).containsExactly(1L, 2L, 3L, 4L);
    }

    @Test
    void testOneOfTwoCreatorsWins()
    {
        store.before(call -> call.operation().equals("createIfAbsent") && call.path().startsWith("catalog"), () -> second.createTable(OTHER, 7));
        assertThatThrownBy(() -> first.createTable(OTHER, 8)).isInstanceOf(MetastoreException.AlreadyExists.class);
        assertThat(first.rows(first.table(OTHER).snapshot())).containsExactly(7L);
        assertThat(catalog.removeOrphanTables(Numbers.NO_RETENTION).deletedFiles()).isZero();
    }

    @Test
    void testTableIsNotCreatedInDroppedSchema()
    {
        store.before(call -> call.operation().equals("createIfAbsent") && call.path().startsWith("catalog"), () -> second.catalog().dropSchema("s", true));
        assertThatThrownBy(() -> first.createTable(OTHER, 8)).isInstanceOf(MetastoreException.NotFound.class);
        assertThat(memory.list("tables")).isEmpty();
    }

    @Test
    void testRepeatedCreateDoesNothing()
    {
        TableId id = catalog.newTableId();
        FileBatch files = Numbers.write(catalog.directory(id), Numbers.DEFINITION, 5);
        catalog.createTable(OTHER, id, Numbers.DEFINITION, files);
        catalog.createTable(OTHER, id, Numbers.DEFINITION, files);
        catalog.abandon(id);
        assertThat(second.rows(second.table(OTHER).snapshot())).containsExactly(5L);
    }

    @Test
    void testOrphanTables()
    {
        TableId slow = catalog.newTableId();
        FileBatch files = Numbers.write(catalog.directory(slow), Numbers.DEFINITION, 5);
        assertThat(catalog.removeOrphanTables(new Retention(Duration.ofHours(1), Duration.ZERO)).deletedFiles()).isZero();

        store.before(
                call -> call.operation().equals("createIfAbsent") && call.path().startsWith("catalog"),
                () -> assertThat(second.catalog().removeOrphanTables(Numbers.NO_RETENTION).deletedFiles()).isEqualTo(3));
        assertThatThrownBy(() -> catalog.createTable(OTHER, slow, Numbers.DEFINITION, files)).isInstanceOf(MetastoreException.Conflict.class);
        assertThat(catalog.find(OTHER)).isEmpty();
        assertThat(second.rows()).containsExactly(1L, 2L, 3L);
    }

    @Test
    void testDamagedTableDoesNotBreakListing()
    {
        first.createTable(OTHER, 5);
        memory.overwrite(memory.list(first.table().directory().path("log")).getFirst().path(), utf8Slice("{}"));
        Map<RelationName, MetastoreException> failures = new HashMap<>();
        assertThat(second.catalog().definitions(second.catalog().relations(Optional.of("s")), failures::put)).isEqualTo(Map.of(OTHER, Numbers.DEFINITION));
        assertThat(failures.get(Numbers.NAME)).isInstanceOf(MetastoreException.Corrupt.class);

        second.catalog().drop(Numbers.NAME, Kind.TABLE);
        assertThat(catalog.relations(Optional.of("s"))).hasSize(1);
    }

    @Test
    void testLostCatalogIsNotAnEmptyOne()
            throws IOException
    {
        memory.deleteDirectory("catalog");
        assertThatThrownBy(second.catalog()::schemas).isInstanceOf(MetastoreException.Corrupt.class).hasMessageContaining("catalog/");
        assertThatThrownBy(() -> second.catalog().removeOrphanTables(Numbers.NO_RETENTION)).isInstanceOf(MetastoreException.Corrupt.class);
    }

    @Test
    void testOddNames()
    {
        List<String> names = List.of("..", "../..", "a/b", "a.b", " ", "\"'", "\\", "\0", "\n", "😀", "\uD83D", "É", "é", "😀".repeat(Catalog.MAX_NAME_LENGTH));
        for (String name : names) {
            catalog.createSchema(name, Map.of(name, name));
            first.createTable(new RelationName(name, name), name.length());
        }
        for (String name : names) {
            assertThat(second.catalog().schemaProperties(name)).contains(Map.of(name, name));
            assertThat(second.catalog().relations(Optional.of(name))).hasSize(1);
            assertThat(second.rows(second.table(new RelationName(name, name)).snapshot())).containsExactly((long) name.length());
        }
        assertThat(memory.paths()).allMatch(path -> path.matches("[a-z0-9/]+\\.[a-z]+"));

        assertThatThrownBy(() -> catalog.createSchema("", Map.of())).isInstanceOf(MetastoreException.Invalid.class);
        assertThatThrownBy(() -> first.createTable(new RelationName("s", "x".repeat(1025)))).hasMessage("Table name must have from 1 to 1024 characters, but has 1025");
    }

    @Test
    void testManyTablesAreListedFromFewFiles()
    {
        for (int table = 0; table < 1000; table++) {
            second.createTable(new RelationName("s", "t" + table));
        }
        store.reset();
        assertThat(new Numbers(store, clock).catalog().relations(Optional.of("s"))).hasSize(1001);
        assertThat(store.calls()).hasSizeLessThanOrEqualTo(36).allMatch(call -> call.path().startsWith("catalog"));
    }

    @Test
    void testOldEntriesOfTheLogAreEmptied()
    {
        IntStream.range(0, 300).forEach(schema -> catalog.createSchema("schema" + schema, Map.of()));
        catalog.trimLog();
        assertThat(emptyCatalogEntries()).isZero();

        clock.advance(Duration.ofDays(2));
        catalog.trimLog();
        assertThat(emptyCatalogEntries()).isGreaterThan(200);

        Numbers restarted = new Numbers(memory, clock);
        assertThat(restarted.catalog().schemas()).hasSize(301);
        assertThat(restarted.rows()).containsExactly(1L, 2L, 3L);
        second.catalog().createSchema("later", Map.of());
        assertThat(catalog.schemas()).hasSize(302);
    }

    private long emptyCatalogEntries()
    {
        return memory.list("catalog").stream().filter(file -> file.sizeBytes() == 0).count();
    }
}
