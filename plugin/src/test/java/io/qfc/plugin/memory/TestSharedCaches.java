package io.qfc.plugin.memory;

import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.QfcQueryRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

import javax.management.JMException;
import javax.management.ObjectName;

import java.lang.management.ManagementFactory;
import java.util.Map;

import static org.assertj.core.api.Assertions.assertThat;

/// The caches are those of the whole JVM, so no other test may fill them meanwhile.
@Isolated
final class TestSharedCaches
        extends AbstractQfcTest
{
    @Test
    void testCatalogsShareMemoryButNoEntry()
            throws JMException
    {
        computeActual("CREATE TABLE numbers AS SELECT i FROM UNNEST(sequence(1, 1000)) u(i)");
        String warehouse = QfcQueryRunner.warehouse(getQueryRunner()).toString();
        QfcQueryRunner.createCatalog(getQueryRunner(), "sharing_a", Map.of("qfc.warehouse", warehouse));
        QfcQueryRunner.createCatalog(getQueryRunner(), "sharing_b", Map.of("qfc.warehouse", warehouse));
        QfcQueryRunner.createCatalog(getQueryRunner(), "oversized", Map.of("qfc.warehouse", warehouse, "qfc.segment-cache.max-size", "64TB"));

        computeActual("SELECT checksum(i) FROM sharing_a.tpch.numbers");
        long entries = segments("sharing_a", "EntryCount");
        assertThat(segments("sharing_b", "EntryCount")).isPositive().isEqualTo(entries);
        computeActual("SELECT checksum(i) FROM sharing_b.tpch.numbers");
        assertThat(segments("sharing_a", "EntryCount")).isEqualTo(2 * entries);

        assertThat(segments("oversized", "EntryCount")).isZero();
        assertThat(segments("oversized", "MaxSizeInBytes")).isBetween(1L, Runtime.getRuntime().maxMemory() / 3);
    }

    private static long segments(String catalog, String counter)
            throws JMException
    {
        return (long) ManagementFactory.getPlatformMBeanServer().getAttribute(new ObjectName("qfc.read:type=FileCache,name=" + catalog), "Segments." + counter);
    }
}
