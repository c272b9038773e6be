package io.qfc.plugin.split;

import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.plan.SplitFile;
import io.qfc.plugin.plan.SplitWork;
import io.trino.Session;
import io.trino.execution.StagesInfo;
import io.trino.spi.HostAddress;
import io.trino.spi.Node;
import io.trino.spi.QueryId;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;

import static org.assertj.core.api.Assertions.assertThat;

/// Three nodes, of which the coordinator is one.
final class TestSplitPlacement
        extends AbstractQfcTest
{
    @Override
    protected int nodeCount()
    {
        return 3;
    }

    @BeforeAll
    void createTable()
    {
        computeActual("CREATE TABLE parts WITH (partitioning = ARRAY['part']) AS SELECT i % 48 AS part, i % 5 AS five, i FROM UNNEST(sequence(1, 480)) u(i)");
    }

    @Test
    void testEveryNodeGetsItsShareOfAScan()
    {
        Map<String, Long> rowsByNode = rowsReadByNode("SELECT checksum(i) FROM parts");
        assertThat(rowsByNode).hasSize(3);
        assertThat(rowsByNode.values()).allMatch(rows -> rows >= 480 / 6);
    }

    /// Each run picks among three idle nodes, so missing one in 60 runs has a chance of less than one in a billion.
    @Test
    void testOneSplitQueriesReachEveryNode()
    {
        Set<String> nodes = new HashSet<>();
        for (int run = 0; run < 60 && nodes.size() < 3; run++) {
            Map<String, Long> rowsByNode = rowsReadByNode("SELECT five, sum(i) FROM parts WHERE part < 2 GROUP BY 1");
            assertThat(rowsByNode).hasSize(1);
            nodes.addAll(rowsByNode.keySet());
        }
        assertThat(nodes).hasSize(3);
    }

    @Test
    void testDataKeepsItsNodesWhenAnotherLeaves()
    {
        List<Node> nodes = getQueryRunner().getServers().stream().<Node>map(server -> server.getCurrentNode()).toList();
        SplitPlacement three = new SplitPlacement(nodes);
        SplitPlacement reordered = new SplitPlacement(nodes.reversed());
        SplitPlacement two = new SplitPlacement(nodes.subList(0, 2));
        for (int file = 0; file < 50; file++) {
            SplitFile described = new SplitFile("name", "location" + file, 1, 1, 1, Optional.empty(), Optional.empty(), 0);
            SplitWork work = new SplitWork.FileRange(described, 0, 1, 1, OptionalInt.empty());
            List<HostAddress> hosts = three.place(work, OptionalLong.empty()).getAddresses();
            assertThat(reordered.place(work, OptionalLong.of(3)).getAddresses()).hasSize(2).isEqualTo(hosts);
            if (!hosts.contains(nodes.getLast().getHostAndPort())) {
                assertThat(two.place(work, OptionalLong.empty()).getAddresses()).isEqualTo(hosts);
            }
        }
    }

    private Map<String, Long> rowsReadByNode(String sql)
    {
        // A node that has the result cached would read no rows.
        Session uncached = Session.builder(getSession()).setCatalogSessionProperty("qfc", "result_cache_enabled", "false").build();
        QueryId query = getQueryRunner().executeWithPlan(uncached, sql).queryId();
        StagesInfo stages = getQueryRunner().getCoordinator().getQueryManager().getFullQueryInfo(query).getStages().orElseThrow();
        Map<String, Long> rowsByNode = new HashMap<>();
        stages.getStages().stream()
                .flatMap(stage -> stage.tasks().stream())
                .filter(task -> task.stats().physicalInputPositions() > 0)
                .forEach(task -> rowsByNode.merge(task.taskStatus().nodeId(), task.stats().physicalInputPositions(), Long::sum));
        return rowsByNode;
    }
}
