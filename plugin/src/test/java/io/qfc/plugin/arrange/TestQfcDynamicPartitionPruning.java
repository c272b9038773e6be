package io.qfc.plugin.arrange;

import io.qfc.plugin.QfcQueryRunner;
import io.trino.testing.BaseDynamicPartitionPruningTest;
import io.trino.testing.QueryRunner;

import java.util.List;
import java.util.stream.Stream;

import static java.util.stream.Collectors.joining;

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

    private static String partitionedBy(List<String> fields)
    {
        return fields.stream().map("'%s'"::formatted).collect(joining(", ", "WITH (partitioning = ARRAY[", "])"));
    }
}
