package io.qfc.plugin.split;

import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import io.airlift.slice.XxHash64;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.QfcSplit;
import io.qfc.plugin.plan.SplitWork;
import io.trino.spi.HostAddress;
import io.trino.spi.Node;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

import static io.airlift.slice.Slices.utf8Slice;

/// Chooses the nodes that a split should run on, so that the same data meets the same caches from query to query.
///
/// The engine would do this for a split with an affinity key, but it then leaves out a coordinator that is set to
/// run splits. This ranks all the nodes that the engine schedules on, by rendezvous hashing, so a node that joins or
/// leaves moves only its own share of the data.
final class SplitPlacement
{
    /// Trino's default for `task.max-worker-threads`.
    private static final int WORKER_THREADS_PER_CORE = 2;

    /// The engine gives a split to the less busy of its hosts, which evens out what hashing leaves uneven.
    private static final int HOSTS_PER_SPLIT = 2;

    private final List<Candidate> nodes;
    /// Names the cached results that the scan may find, if it may find any.
    private final Optional<String> resultKey;

    SplitPlacement(Collection<Node> workers)
    {
        this(workers.stream().map(node -> new Candidate(hash(node.getNodeIdentifier()), node.getHostAndPort())).toList(), Optional.empty());
    }

    private SplitPlacement(List<Candidate> nodes, Optional<String> resultKey)
    {
        this.nodes = nodes;
        this.resultKey = resultKey;
    }

    /// Sends an aggregation of one split to the node that has its earlier results. The node follows from the keys and the
    /// aggregates, and so stays as rows arrive and a window slides, while the charts of a dashboard still spread over the cluster.
    SplitPlacement forResultsOf(Plan.Aggregate aggregate)
    {
        return new SplitPlacement(nodes, Optional.of(aggregate.source().table().id() + " " + aggregate.outputs()));
    }

    int nodeCount()
    {
        return Math.max(1, nodes.size());
    }

    /// A scan with fewer splits than the cluster has nodes names no hosts, and so goes to the least busy. Otherwise
    /// every run of a dashboard's one-split query would queue for the same two nodes while the others stood idle.
    ///
    /// @param scanSplits how many splits the whole scan has, if that is known
    QfcSplit place(SplitWork work, OptionalLong scanSplits)
    {
        Optional<String> key = work.cacheKey();
        if (key.isEmpty() || nodes.size() <= 1) {
            return QfcSplit.of(work, List.of());
        }
        if (resultKey.isPresent() && scanSplits.equals(OptionalLong.of(1))) {
            return QfcSplit.of(work, bestHosts(resultKey.orElseThrow(), 1));
        }
        return QfcSplit.of(work, scanSplits.orElse(Long.MAX_VALUE) < nodes.size() ? List.of() : bestHosts(key.orElseThrow(), HOSTS_PER_SPLIT));
    }

    private List<HostAddress> bestHosts(String key, int count)
    {
        long keyHash = hash(key);
        List<Candidate> best = nodes.stream().collect(Comparators.greatest(count, Comparator.comparingLong(node -> XxHash64.hash(node.hash(), keyHash))));
        return Lists.transform(best, Candidate::address);
    }

    private static long hash(String text)
    {
        return XxHash64.hash(utf8Slice(text));
    }

    private record Candidate(long hash, HostAddress address) {}

    /// Enough splits for every worker thread of the cluster. More would only open the files more often. The SPI does not tell how
    /// many cores a worker has, so this assumes as many as the coordinator's.
    long wantedSplits()
    {
        return (long) WORKER_THREADS_PER_CORE * Runtime.getRuntime().availableProcessors() * nodeCount();
    }
}
