package io.qfc.metastore.catalog;

import com.google.common.collect.ImmutableList;
import io.qfc.format.array.Scalar;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.Statistic;
import io.qfc.metastore.definition.Column;
import io.qfc.metastore.definition.PartitionField;
import io.qfc.metastore.definition.Rollup;
import io.qfc.metastore.definition.SortField;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.store.LocalStore;
import io.qfc.metastore.table.Commit;
import io.qfc.metastore.table.Snapshot;
import io.qfc.metastore.table.Table;
import io.qfc.metastore.testing.Numbers;
import org.junit.jupiter.api.Test;

import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import static io.airlift.slice.Slices.utf8Slice;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/// Reads the warehouses that releases wrote: `v1` by the first, and `v2` by 2.0.0. Their files are never regenerated.
final class TestGoldenWarehouse
{
    private final Numbers numbers = new Numbers(new LocalStore(Path.of("../test-resources/metastore/v1")), InstantSource.system());
    private final Numbers second = new Numbers(new LocalStore(Path.of("../test-resources/metastore/v2")), InstantSource.system());

    @Test
    void testNames()
    {
        assertThat(numbers.catalog().schemaProperties("s")).contains(Map.of("owner", "é"));
        assertThat(numbers.catalog().relations(Optional.empty()).stream().map(relation -> relation.name() + " " + relation.kind() + " " + relation.document().orElse("-")))
                .containsExactly("s.m materialized_view {\"m\":1}", "s.t table -", "s.v view {\"v\":1}");
    }

    @Test
    void testHistory()
    {
        Table table = numbers.table();
        assertThat(table.history()).extracting(Commit::operation).containsExactly("alter", "append", "update", "append");
        assertThatThrownBy(() -> table.snapshot(1)).hasMessageContaining("has expired");
        assertThat(numbers.rows(table.snapshot(3))).containsExactly(1L, 2L, 3L, 4L, 4L);
        assertThat(numbers.rows()).containsExactly(1L, 3L, 4L, 4L, 5L);
    }

    @Test
    void testDefinitionAndStatistics()
    {
        Snapshot snapshot = numbers.snapshot();
        TableDefinition definition = snapshot.definition();
        assertThat(definition.schema().rowType()).hasToString("struct(n int64, d utf8, r struct(x list(float64)))");
        assertThat(definition.findColumn("d").flatMap(Column::defaultSql)).contains("'none'");
        assertThat(definition.partitioning()).containsExactly(new PartitionField(Numbers.ID, PartitionField.Transform.BUCKET, 16));
        assertThat(definition.sortOrder()).containsExactly(new SortField(2, false, true));
        assertThat(snapshot.statistics(2)).isEqualTo(ColumnStatistics.constant(DataType.Utf8.UNBOUNDED, Scalar.of(utf8Slice("none")), 5));
        assertThat(snapshot.statistics(Numbers.ID).max()).isEqualTo(Statistic.exact(Scalar.of(5)));
        assertThat(snapshot.distinctCount(Numbers.ID)).hasValue(5);
        // The stored bucket must still be the one that this value hashes to
        assertThat(ImmutableList.copyOf(snapshot.files(Numbers.between(4, 4)))).singleElement().matches(file -> file.partitionValues(definition).isPresent());
    }

    @Test
    void testLogWithFreedEntries()
    {
        Table table = second.table();
        assertThat(table.history()).extracting(Commit::operation).containsExactly("append", "alter", "update", "append", "revert");
        assertThatThrownBy(() -> table.snapshot(1)).hasMessageContaining("has expired");
        assertThat(second.rows(table.snapshot(285))).containsExactly(1L);
        assertThat(second.rows()).containsExactly(1L, 2L, 3L);
        assertThat(table.verify(Optional.empty()).faults()).isEmpty();
    }

    /// The id is worked out from `docs/format/rollups.md`.
    @Test
    void testRollupDefinition()
    {
        Rollup expected = new Rollup(List.of(new PartitionField(Numbers.ID, PartitionField.Transform.TRUNCATE, 10)), List.of(new Rollup.Measure("sum", true, List.of(Numbers.ID))));
        assertThat(Rollup.declaredBy(second.snapshot().definition())).containsExactly(expected);
        assertThat(expected.id()).isEqualTo(-7651865936692009518L);
    }

    @Test
    void testDroppedTable()
    {
        assertThat(second.catalog().droppedTables()).singleElement().satisfies(dropped -> {
            assertThat(dropped.relation().name()).hasToString("s.gone");
            assertThat(Duration.between(dropped.droppedAt(), dropped.expiresAt())).hasHours(1);
        });
    }
}
