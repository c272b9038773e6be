package io.qfc.plugin.split.aggregate;

import io.qfc.plugin.split.aggregate.AggregationCostModel.GroupBytes;
import io.qfc.plugin.split.aggregate.AggregationCostModel.PlannedRanges;
import io.qfc.plugin.split.aggregate.AggregationCostModel.PlannedSplit;
import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.stream.LongStream;

import static org.assertj.core.api.Assertions.assertThat;

final class TestAggregationCostModel
{
    private static final long MEGABYTE = 1 << 20;
    private static final GroupBytes FEW_GROUPS = (_, _) -> 1000;

    @Test
    void testNoInputStillHasASplit()
    {
        AggregationCostModel model = model(1, 2);
        List<PlannedSplit> splits = model.planSplits(List.of(), FEW_GROUPS);
        assertThat(splits).containsExactly(new PlannedSplit(0, 0, InputSize.ZERO, 1000, 128 * MEGABYTE, 1));
        assertThat(model.isWorthwhile(splits)).isTrue();
    }

    @Test
    void testSmallSetsArePackedAndLargeOnesStayWhole()
    {
        List<PlannedSplit> splits = model(1, 2).planSplits(sets(200_000, 200_000, 200_000, 3_000_000, 1), FEW_GROUPS);
        assertThat(splits).extracting(PlannedSplit::endFileGroup).containsExactly(2, 3, 4, 5);
        assertThat(splits).extracting(PlannedSplit::firstFileGroup).containsExactly(0, 2, 3, 4);
        assertThat(splits).extracting(PlannedSplit::memoryBytes).containsOnly(32 * MEGABYTE);
    }

    @Test
    void testOnlyManyGroupsOfManyRowsCallForKeyRanges()
    {
        AggregationCostModel model = model(1, 2);
        assertThat(model.hasTooManyGroups(model.planSplits(sets(1_000_000), (_, _) -> 200 * MEGABYTE))).isTrue();
        assertThat(model.hasTooManyGroups(model.planSplits(sets(60_000_000), (_, _) -> 100 * MEGABYTE))).isTrue();
        assertThat(model.hasTooManyGroups(model.planSplits(sets(1_000_000), (_, _) -> 100 * MEGABYTE))).isFalse();

        AggregationCostModel cluster = model(8, 2);
        List<PlannedSplit> fewGroups = cluster.planSplits(sets(600_000_000), FEW_GROUPS);
        assertThat(cluster.isWorthwhile(fewGroups)).isFalse();
        assertThat(cluster.hasTooManyGroups(fewGroups)).isFalse();
    }

    /// Every core has a split, which leaves half of its memory free.
    @Test
    void testKeyRanges()
    {
        GroupBytes manyGroups = (_, share) -> share * 256 * MEGABYTE;
        InputSize all = new InputSize(60_000_000, 60_000_000);
        assertThat(model(1, 2).planRanges(all, manyGroups)).contains(new PlannedRanges(8, 2, 64 * MEGABYTE, 64 * MEGABYTE, true));
        assertThat(model(1, 8).planRanges(all, manyGroups)).contains(new PlannedRanges(32, 8, 16 * MEGABYTE, 64 * MEGABYTE, true));
        assertThat(model(4, 8).planRanges(all, manyGroups)).contains(new PlannedRanges(32, 32, 16 * MEGABYTE, 64 * MEGABYTE, true));

        assertThat(model(20, 2).planRanges(all, manyGroups)).as("more cores than ranges").map(PlannedRanges::worthwhile).contains(false);
        assertThat(model(1, 16).planRanges(all, manyGroups)).as("too many groups").map(PlannedRanges::worthwhile).contains(false);
        assertThat(model(1, 2).planRanges(new InputSize(12_000_000, 60_000_000), manyGroups)).as("a selective filter").map(PlannedRanges::worthwhile).contains(false);
        assertThat(model(1, 2).planRanges(new InputSize(100, 60_000_000), manyGroups)).as("a dynamic filter").isEmpty();
    }

    @Test
    void testSetsWithManyGroupsAreNotPacked()
    {
        assertThat(model(1, 2).planSplits(sets(100_000, 100_000, 100_000), FEW_GROUPS)).hasSize(1);
        assertThat(model(1, 2).planSplits(sets(100_000, 100_000, 100_000), (rows, _) -> 60.0 * rows)).hasSize(3);
    }

    @Test
    void testThreadsFollowWorkAndMemoryButNotTheCoordinatorsCores()
    {
        assertThat(model(1, 2).planSplits(sets(6_400_000), FEW_GROUPS).getFirst().maxThreads()).isEqualTo(64);
        assertThat(model(1, 2).planSplits(sets(50_000), FEW_GROUPS).getFirst().maxThreads()).isEqualTo(1);
        assertThat(model(1, 2).planSplits(sets(6_400_000), (_, _) -> 20 * MEGABYTE).getFirst().maxThreads()).isEqualTo(3);
    }

    @Test
    void testGroupsMustFit()
    {
        assertThat(isWorthwhile(model(1, 2), sets(1_000_000), (_, _) -> 128 * MEGABYTE)).isTrue();
        assertThat(isWorthwhile(model(1, 2), sets(1_000_000), (_, _) -> 129 * MEGABYTE)).isFalse();
    }

    @Test
    void testOneNodeDoesNotTakeTheWorkOfACluster()
    {
        assertThat(isWorthwhile(model(1, 8), sets(1_000_000_000), FEW_GROUPS)).isTrue();
        assertThat(isWorthwhile(model(10, 8), sets(64_000_000), FEW_GROUPS)).isTrue();
        assertThat(isWorthwhile(model(10, 8), sets(64_000_001), FEW_GROUPS)).isFalse();
        // With a quarter of the threads, a node is allowed a quarter of the rows.
        assertThat(isWorthwhile(model(10, 2), sets(16_000_001), FEW_GROUPS)).isFalse();
        assertThat(isWorthwhile(model(10, 8), sets(LongStream.generate(() -> 100_000_000).limit(10).toArray()), FEW_GROUPS)).isTrue();
    }

    @Test
    void testNodeMemoryCountsTheSplitsAndThreadsThatRunAtOnce()
    {
        AggregationCostModel model = model(1, 2);
        List<PlannedSplit> splits = model.planSplits(sets(LongStream.generate(() -> 1_000_000).limit(100).toArray()), FEW_GROUPS);
        assertThat(splits).hasSize(9);
        assertThat(model.expectedNodeBytes(splits)).isEqualTo(8 * 2 * 1000);
    }

    private static boolean isWorthwhile(AggregationCostModel model, List<InputSize> sets, GroupBytes groupBytes)
    {
        return model.isWorthwhile(model.planSplits(sets, groupBytes));
    }

    private static AggregationCostModel model(int nodeCount, int coresPerNode)
    {
        return new AggregationCostModel(128 * MEGABYTE, 64_000_000, 500_000, 100_000, nodeCount, coresPerNode);
    }

    private static List<InputSize> sets(long... rows)
    {
        return LongStream.of(rows).mapToObj(count -> new InputSize(count, count)).toList();
    }
}
