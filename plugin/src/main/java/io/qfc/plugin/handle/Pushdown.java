package io.qfc.plugin.handle;

import com.google.common.collect.ImmutableSet;
import io.trino.spi.predicate.Domain;
import io.trino.spi.predicate.TupleDomain;
import io.trino.spi.type.Type;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

/// The work that the engine has handed to a scan.
///
/// @param domain with `conditions`, true of every row that the scan returns
/// @param limit the engine needs no more rows than this, though the scan may return more
/// @param derivedColumns the columns in use that are not simply the table's own, such as members of rows
/// @param grouping computed from the rows that pass the filter; the limit then applies to its groups
/// @param ordering of the rows that pass the filter; never present together with a grouping
/// @param bucketing the buckets by which the engine reads the scan
public record Pushdown(
        TupleDomain<QfcColumnHandle> domain,
        List<Condition> conditions,
        OptionalLong limit,
        Set<QfcColumnHandle> derivedColumns,
        Optional<Grouping> grouping,
        Optional<Ordering> ordering,
        Optional<ScanBuckets> bucketing)
{
    public static final Pushdown NONE = new Pushdown(TupleDomain.all(), List.of(), OptionalLong.empty(), Set.of(), Optional.empty(), Optional.empty(), Optional.empty());

    public Pushdown
    {
        requireNonNull(domain, "domain is null");
        conditions = ImmutableSet.copyOf(conditions).asList();
        requireNonNull(limit, "limit is null");
        derivedColumns = ImmutableSet.copyOf(derivedColumns);
    }

    private boolean hasFilter()
    {
        return !domain.isAll() || !conditions.isEmpty();
    }

    /// The values that `$path` may have.
    public Domain paths()
    {
        Type type = QfcColumnHandle.PATH.type();
        return domain.getDomains().map(byColumn -> byColumn.getOrDefault(QfcColumnHandle.PATH, Domain.all(type))).orElseGet(() -> Domain.none(type));
    }

    public Pushdown withFilter(TupleDomain<QfcColumnHandle> moreDomain, List<Condition> moreConditions)
    {
        return new Pushdown(domain.intersect(moreDomain), Stream.concat(conditions.stream(), moreConditions.stream()).toList(), limit, derivedColumns, grouping, ordering, bucketing);
    }

    public Pushdown withLimit(long newLimit)
    {
        return new Pushdown(domain, conditions, OptionalLong.of(newLimit), derivedColumns, grouping, ordering, bucketing);
    }

    public Pushdown withDerivedColumns(Collection<QfcColumnHandle> more)
    {
        return new Pushdown(domain, conditions, limit, ImmutableSet.<QfcColumnHandle>builder().addAll(derivedColumns).addAll(more).build(), grouping, ordering, bucketing);
    }

    public Pushdown withGrouping(Grouping newGrouping)
    {
        return new Pushdown(domain, conditions, limit, derivedColumns, Optional.of(newGrouping), ordering, bucketing);
    }

    public Pushdown withOrdering(Ordering newOrdering)
    {
        return new Pushdown(domain, conditions, limit, derivedColumns, grouping, Optional.of(newOrdering), bucketing);
    }

    public Pushdown withBucketing(ScanBuckets newBucketing)
    {
        return new Pushdown(domain, conditions, limit, derivedColumns, grouping, ordering, Optional.of(newBucketing));
    }

    /// Whether the scan may leave out rows that pass its filter, so that nothing more can be applied before that.
    public boolean cutsRows()
    {
        return limit.isPresent() || ordering.isPresent();
    }

    /// The part that a grouping's input goes through.
    public Pushdown beforeGrouping()
    {
        return new Pushdown(domain, conditions, OptionalLong.empty(), derivedColumns, Optional.empty(), Optional.empty(), Optional.empty());
    }

    /// What holds for the columns that the scan returns. Without keys there is a group even if no row passes.
    public TupleDomain<QfcColumnHandle> outputDomain()
    {
        return grouping.map(groups -> groups.keys().isEmpty() ? TupleDomain.<QfcColumnHandle>all() : domain.filter((column, _) -> groups.keys().contains(column))).orElse(domain);
    }

    /// What EXPLAIN shows after the table's name; empty if nothing was pushed.
    @Override
    public String toString()
    {
        Stream<String> domains = domain.getDomains()
                .map(byColumn -> byColumn.entrySet().stream().map(entry -> Condition.In.of(new Term.Column(entry.getKey()), entry.getValue()).toString()))
                .orElseGet(() -> Stream.of("false"));
        String filter = hasFilter() ? Stream.concat(domains, conditions.stream().map(Condition::toString)).collect(joining(" AND ", " WHERE ", "")) : "";
        String clauses = Stream.of(grouping, ordering, bucketing).flatMap(Optional::stream).map(Object::toString).collect(joining());
        return filter + clauses + (limit.isPresent() ? " LIMIT " + limit.orElseThrow() : "");
    }
}
