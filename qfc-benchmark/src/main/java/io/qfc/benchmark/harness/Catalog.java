package io.qfc.benchmark.harness;

import com.google.common.base.Joiner;
import com.google.common.collect.ImmutableMap;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;

/// A catalog of the benchmark's server.
///
/// @param directory holds everything the catalog stores, and nothing else
/// @param tableProperties of each table loaded; the values are SQL
/// @param sessionProperties of this catalog's, without its name; they hold while queries are measured, and not while tables are loaded
public record Catalog(String name, Path directory, Map<String, String> properties, Map<String, String> tableProperties, Map<String, String> sessionProperties)
{
    public Catalog
    {
        properties = ImmutableMap.copyOf(properties);
        tableProperties = ImmutableMap.copyOf(tableProperties);
        sessionProperties = ImmutableMap.copyOf(sessionProperties);
    }

    private Catalog(String name, Path directory, Map<String, String> properties, Map<String, String> tableProperties)
    {
        this(name, directory, properties, tableProperties, Map.of());
    }

    public static Catalog qfc(Path directory, Map<String, String> extraProperties, Map<String, String> tableProperties)
    {
        Map<String, String> properties = Map.of("connector.name", "qfc", "qfc.warehouse", directory.toString());
        return new Catalog("qfc", directory, merge(properties, extraProperties), tableProperties);
    }

    /// Parquet with zstd, which are Iceberg's defaults.
    public static Catalog iceberg(Path directory)
    {
        Map<String, String> properties = Map.of("connector.name", "iceberg", "iceberg.catalog.type", "TESTING_FILE_METASTORE");
        return new Catalog("iceberg", directory, merge(localMetastore(directory), properties), Map.of());
    }

    /// ORC with zstd.
    public static Catalog hive(String name, Path directory)
    {
        Map<String, String> properties = Map.of(
                "connector.name", "hive",
                "hive.metastore", "file",
                "hive.storage-format", "ORC",
                "hive.compression-codec", "ZSTD",
                "hive.timestamp-precision", "MICROSECONDS",
                "hive.temporary-staging-directory-enabled", "false");
        return new Catalog(name, directory, merge(localMetastore(directory), properties), Map.of());
    }

    /// The TPC-H generator, with the specification's column names and DECIMAL money.
    static Catalog tpch(Path directory)
    {
        Map<String, String> properties = Map.of("connector.name", "tpch", "tpch.column-naming", "STANDARD", "tpch.double-type-mapping", "DECIMAL");
        return new Catalog("tpch", directory, properties, Map.of());
    }

    public boolean isQfc()
    {
        return "qfc".equals(properties.get("connector.name"));
    }

    Catalog withProperty(String property, String value)
    {
        return new Catalog(name, directory, merge(properties, Map.of(property, value)), tableProperties, sessionProperties);
    }

    public Catalog withTableProperty(String property, String sql)
    {
        return new Catalog(name, directory, properties, merge(tableProperties, Map.of(property, sql)), sessionProperties);
    }

    public Catalog withSessionProperty(String property, String value)
    {
        return new Catalog(name, directory, properties, tableProperties, merge(sessionProperties, Map.of(property, value)));
    }

    /// Only qfc has one.
    public Catalog withResultCache()
    {
        return isQfc() ? withSessionProperty("result_cache_enabled", "true") : this;
    }

    /// Hive cannot write a `timestamp with time zone`.
    public boolean canStore(Table table)
    {
        return !isHive() || !table.hasTimeZones();
    }

    /// Hive deletes only whole partitions of the tables used here.
    public boolean deletesRows()
    {
        return !isHive();
    }

    public String createTableAs(String table, String query)
    {
        String with = tableProperties.isEmpty() ? "" : " WITH (%s)".formatted(Joiner.on(", ").withKeyValueSeparator(" = ").join(tableProperties));
        return "CREATE TABLE %s%s AS %s".formatted(table, with, query);
    }

    /// Makes the catalog ready for a server that reads its catalogs from `configDirectory`.
    void install(Path configDirectory)
            throws IOException
    {
        Files.createDirectories(directory);
        Properties file = new Properties();
        file.putAll(properties);
        try (Writer writer = Files.newBufferedWriter(configDirectory.resolve(name + ".properties"))) {
            file.store(writer, null);
        }
    }

    private boolean isHive()
    {
        return "hive".equals(properties.get("connector.name"));
    }

    private static Map<String, String> localMetastore(Path directory)
    {
        return Map.of("fs.local.enabled", "true", "local.location", directory.toString(), "hive.metastore.catalog.dir", "local:///metastore");
    }

    private static Map<String, String> merge(Map<String, String> base, Map<String, String> overrides)
    {
        return ImmutableMap.<String, String>builder().putAll(base).putAll(overrides).buildKeepingLast();
    }
}
