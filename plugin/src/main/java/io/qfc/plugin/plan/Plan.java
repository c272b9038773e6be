package io.qfc.plugin.plan;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import io.trino.spi.predicate.TupleDomain;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

/// The work that the engine has handed to the connector for one table scan: a tree of operators, each of which takes
/// the rows of the one beneath it. [Stacking] says which trees there are. A plan prints as SQL, for EXPLAIN.
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
        @JsonSubTypes.Type(value = Plan.Scan.class, name = "scan"),
        @JsonSubTypes.Type(value = Plan.Aggregate.class, name = "aggregate"),
        @JsonSubTypes.Type(value = Plan.TopN.class, name = "topN"),
        @JsonSubTypes.Type(value = Plan.Limit.class, name = "limit"),
})
public sealed interface Plan
{
    /// The scan at the bottom of the tree.
    default Scan scan()
    {
        return switch (this) {
            case Scan scan -> scan;
            case Aggregate aggregate -> aggregate.source();
            case TopN topN -> topN.source().scan();
            case Limit limit -> limit.source().scan();
        };
    }

    /// The scan or the aggregation whose rows the plan returns, all of them or only the first.
    default Plan rowSource()
    {
        return switch (this) {
            case Scan _, Aggregate _ -> this;
            case TopN topN -> topN.source();
            case Limit limit -> limit.source();
        };
    }

    /// The same operators over another scan.
    default Plan withScan(Scan scan)
    {
        return switch (this) {
            case Scan _ -> scan;
            case Aggregate aggregate -> new Aggregate(scan, aggregate.keys(), aggregate.calls(), aggregate.hasOneSplit());
            case TopN topN -> new TopN(topN.source().withScan(scan), topN.keys(), topN.count(), topN.guaranteed());
            case Limit limit -> new Limit(limit.source().withScan(scan), limit.count(), limit.guaranteed());
        };
    }

    /// Whether the engine has dropped its own top-N or limit. The plan then has to run as one split, and must not apply
    /// dynamic filters, which belong above it.
    default boolean guaranteed()
    {
        return false;
    }

    /// What holds for the columns of every row that the plan returns.
    default TupleDomain<QfcColumnHandle> outputDomain()
    {
        return switch (this) {
            case Scan scan -> scan.filter().domain().intersect(scan.joinedDomain());
            // Without keys there is a group even if no row passes.
            case Aggregate aggregate when aggregate.keys().isEmpty() -> TupleDomain.all();
            case Aggregate aggregate -> aggregate.source().outputDomain().filter((column, _) -> aggregate.keys().contains(column));
            case TopN topN -> topN.source().outputDomain();
            case Limit limit -> limit.source().outputDomain();
        };
    }

    /// The live rows of a snapshot, joined to any number of dimensions, that pass a filter.
    ///
    /// @param derivedColumns the members of rows and the computed columns that the engine has been given, which need statistics too
    /// @param buckets present if the engine reads the scan bucket by bucket
    record Scan(TableReference table, FileSelection files, List<Join> joins, ScanFilter filter, Set<QfcColumnHandle.FromFields> derivedColumns, Optional<ScanBuckets> buckets)
            implements Plan
    {
        public Scan
        {
            requireNonNull(table, "table is null");
            requireNonNull(files, "files is null");
            joins = ImmutableList.copyOf(joins);
            requireNonNull(filter, "filter is null");
            derivedColumns = ImmutableSet.copyOf(derivedColumns);
            requireNonNull(buckets, "buckets is null");
        }

        /// Every live row of the table.
        public static Scan of(TableReference table)
        {
            return of(table, new FileSelection.Matching());
        }

        /// Every live row of some of the table's files.
        public static Scan of(TableReference table, FileSelection files)
        {
            return new Scan(table, files, List.of(), ScanFilter.ALL, Set.of(), Optional.empty());
        }

        /// What the filters of the dimensions say about their columns.
        public TupleDomain<QfcColumnHandle> joinedDomain()
        {
            return TupleDomain.intersect(IntStream.range(0, joins.size()).mapToObj(position -> joins.get(position).outputDomain(position)).toList());
        }

        public Scan withJoin(Join join)
        {
            return new Scan(table, files, Stream.concat(joins.stream(), Stream.of(join)).toList(), filter, derivedColumns, buckets);
        }

        public Scan withoutFilter()
        {
            return new Scan(table, files, joins, ScanFilter.ALL, derivedColumns, buckets);
        }

        public Scan withFilter(ScanFilter more)
        {
            return new Scan(table, files, joins, filter.and(more), derivedColumns, buckets);
        }

        public Scan withDerivedColumns(Collection<QfcColumnHandle.FromFields> more)
        {
            return new Scan(table, files, joins, filter, Stream.concat(derivedColumns.stream(), more.stream()).collect(toImmutableSet()), buckets);
        }

        public Scan withBuckets(ScanBuckets newBuckets)
        {
            return new Scan(table, files, joins, filter, derivedColumns, Optional.of(newBuckets));
        }

        @Override
        public String toString()
        {
            return table + joins.stream().map(Join::toString).collect(joining()) + filter.format(table.definition()) + buckets.map(ScanBuckets::toString).orElse("");
        }
    }

    /// A GROUP BY. It returns each group exactly once: its keys under their own handles, and the aggregates under those of [#result].
    ///
    /// @param hasOneSplit whether it was planned with one split, so that nothing is lost by requiring that
    record Aggregate(Scan source, List<QfcColumnHandle.FromFields> keys, List<AggregateCall> calls, boolean hasOneSplit)
            implements Plan
    {
        public Aggregate
        {
            requireNonNull(source, "source is null");
            keys = ImmutableSet.copyOf(keys).asList();
            calls = ImmutableSet.copyOf(calls).asList();
        }

        /// The column that holds the result of one of the calls.
        public QfcColumnHandle.Aggregated result(AggregateCall call)
        {
            return new QfcColumnHandle.Aggregated(calls.indexOf(call), call.toString(), call.type());
        }

        /// The keys, and then the results.
        public List<QfcColumnHandle> outputs()
        {
            return Stream.<QfcColumnHandle>concat(keys.stream(), calls.stream().map(this::result)).toList();
        }

        @Override
        public String toString()
        {
            String groupBy = keys.isEmpty() ? "" : keys.stream().map(QfcColumnHandle::name).collect(joining(", ", " GROUP BY ", ""));
            String aggregate = calls.isEmpty() ? "" : calls.stream().map(AggregateCall::toString).collect(joining(", ", " AGGREGATE ", ""));
            return source + groupBy + aggregate;
        }
    }

    /// ORDER BY with LIMIT. It may leave out any row that is not among the first `count`. Unless it is
    /// guaranteed, the engine still orders and limits those that it gets.
    record TopN(Plan source, List<SortColumn> keys, int count, boolean guaranteed)
            implements Plan
    {
        public TopN
        {
            requireNonNull(source, "source is null");
            keys = ImmutableList.copyOf(keys);
            checkArgument(!keys.isEmpty() && count > 0, "a top-N needs a key and a row");
        }

        @Override
        public String toString()
        {
            return source + keys.stream().map(SortColumn::toString).collect(joining(", ", " ORDER BY ", " LIMIT " + count));
        }
    }

    /// The engine needs no more than `count` rows. Unless that is guaranteed it keeps its own limit, since several splits may each return that many.
    record Limit(Plan source, long count, boolean guaranteed)
            implements Plan
    {
        public Limit
        {
            requireNonNull(source, "source is null");
        }

        @Override
        public String toString()
        {
            return source + " LIMIT " + count;
        }
    }
}
