package io.qfc.plugin.memory;

import io.airlift.units.DataSize;
import org.junit.jupiter.api.Test;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

import static org.assertj.core.api.Assertions.assertThat;

final class TestCatalogMemory
{
    private static final long HEAP_BYTES = 2000L << 20;

    private final ServerMemory server = new ServerMemory(HEAP_BYTES);
    private final List<String> warnings = new ArrayList<>();

    private record Pool(long bytes) {}

    @Test
    void testCatalogsShareOneBudgetWithinTheHeadroom()
    {
        for (MemoryUse use : MemoryUse.values()) {
            Pool first = catalog("first").pool(use, Optional.empty(), Pool::new);
            for (int other = 0; other < 10; other++) {
                assertThat(catalog("other" + other).pool(use, Optional.empty(), Pool::new)).isSameAs(first);
            }
        }
        assertThat(server.totalBytes()).isBetween(HEAP_BYTES / 5, HEAP_BYTES / 4);
        assertThat(warnings).isEmpty();
    }

    @Test
    void testSizeThatIsSetIsTheCatalogsOwn()
    {
        assertThat(segments(catalog("off"), "0B")).isEqualTo(new Pool(0));
        assertThat(segments(catalog("own"), "300MB")).isEqualTo(new Pool(300 << 20));
        assertThat(warnings).isEmpty();
    }

    @Test
    void testSizeThatCannotFitIsLowered()
    {
        CatalogMemory greedy = catalog("greedy");
        assertThat(segments(greedy, "64GB")).isEqualTo(new Pool(600 << 20));
        assertThat(warnings).containsExactly(
                "qfc.segment-cache.max-size of catalog greedy is 64GB, which does not fit a heap of 1.95GB beside the other sizes that are set. It is lowered to 600MB.");

        warnings.clear();
        assertThat(segments(catalog("late"), "500MB")).isEqualTo(new Pool(200 << 20));
        assertThat(warnings).hasSize(2);
        assertThat(warnings.getFirst()).endsWith("The catalog uses the memory that all catalogs share instead.");
        assertThat(warnings.getLast()).isEqualTo("With catalog late, qfc may hold 800MB of the heap of 1.95GB outside queries. Set memory.heap-headroom-per-node higher than that.");

        greedy.release();
        assertThat(segments(catalog("next"), "500MB")).isEqualTo(new Pool(500 << 20));
    }

    private CatalogMemory catalog(String name)
    {
        return new CatalogMemory(server, name, warnings::add);
    }

    private static Pool segments(CatalogMemory catalog, String size)
    {
        return catalog.pool(MemoryUse.SEGMENT_CACHE, Optional.of(DataSize.valueOf(size)), Pool::new);
    }
}
