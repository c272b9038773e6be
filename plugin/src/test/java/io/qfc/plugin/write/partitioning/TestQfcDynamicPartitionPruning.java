package io.qfc.plugin.write.partitioning;

import io.qfc.plugin.QfcQueryRunner;
import io.qfc.plugin.ScanReport;
import io.qfc.plugin.read.ScanMetrics;
import io.trino.Session;
import io.trino.operator.OperatorStats;
import io.trino.testing.BaseDynamicPartitionPruningTest;
import io.trino.testing.QueryRunner;
import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.stream.Stream;

import static io.trino.testing.QueryAssertions.assertEqualsIgnoreOrder;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

final class TestQfcDynamicPartitionPruning
        extends BaseDynamicPartitionPruningTest
{
    @Override
    protected QueryRunner createQueryRunner()
            throws Exception
    {
        return QfcQueryRunner.builder()
                .setNodeCount(2)
                .setExtraProperties(EXTRA_PROPERTIES)
                .addCatalogProperty("qfc.dynamic-filtering.wait-timeout", "1h")
                // A join in the scan has no dynamic filter.
                .amendSession(session -> session.setCatalogSessionProperty("qfc", "join_pushdown_enabled", "false"))
                .setTpchTables(REQUIRED_TABLES)
                .build();
    }

    @Override
    protected void createLineitemTable(String tableName, List<String> columns, List<String> partitionColumns)
    {
        computeActual("CREATE TABLE %s %s AS SELECT %s FROM tpch.tiny.lineitem".formatted(tableName, partitionedBy(partitionColumns), String.join(", ", columns)));
    }

    @Override
    protected void createPartitionedTable(String tableName, List<String> columns, List<String> partitionColumns)
    {
        assertUpdate("CREATE TABLE %s (%s) %s".formatted(tableName, String.join(", ", columns), partitionedBy(partitionColumns)));
    }

    @Override
    protected void createPartitionedAndBucketedTable(String tableName, List<String> columns, List<String> partitionColumns, List<String> bucketColumns)
    {
        createPartitionedTable(tableName, columns, Stream.concat(partitionColumns.stream(), bucketColumns.stream().map("bucket(%s, 10)"::formatted)).toList());
    }

    /// The inherited test looks for the engine's cast above the scan. The scan computes that cast itself, and must still skip all partitions but one.
    @Test
    @Override
    public void testJoinWithImplicitCoercion()
    {
        createLineitemTable("narrow_keys", List.of("orderkey", "CAST(suppkey AS integer) AS narrow"), List.of("narrow"));
        String query = "SELECT * FROM narrow_keys JOIN supplier ON narrow = suppkey AND name = 'Supplier#000000001'";
        ScanReport report = ScanReport.of(getQueryRunner(), getSession(), query);
        Session unfiltered = Session.builder(getSession()).setSystemProperty("enable_dynamic_filtering", "false").build();
        assertEqualsIgnoreOrder(report.result(), computeActual(unfiltered, query));
        assertThat(report.scans()).extracting(OperatorStats::getInputPositions).containsExactlyInAnyOrder(615L, 1L);
        assertThat(report.metric(ScanMetrics.FILES_SKIPPED)).isEqualTo(99);
    }

    private static String partitionedBy(List<String> fields)
    {
        return fields.stream().map("'%s'"::formatted).collect(joining(", ", "WITH (partitioning = ARRAY[", "])"));
    }
}
