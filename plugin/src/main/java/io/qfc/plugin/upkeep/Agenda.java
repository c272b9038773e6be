package io.qfc.plugin.upkeep;

import com.google.common.collect.Comparators;
import io.qfc.metastore.manifest.TableId;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;

/// When each table is to be visited next. A table that is not on it costs nothing. Thread-safe.
final class Agenda
{
    private final Map<TableId, Instant> times = new HashMap<>();
    private final NavigableSet<Visit> visits = new TreeSet<>(Comparator.comparing(Visit::time).thenComparing(visit -> visit.table().value()));

    private record Visit(Instant time, TableId table) {}

    /// Of two times for one table, the earlier stands.
    synchronized void add(TableId table, Instant time)
    {
        Instant planned = times.get(table);
        if (planned != null && !planned.isAfter(time)) {
            return;
        }
        if (planned != null) {
            visits.remove(new Visit(planned, table));
        }
        times.put(table, time);
        visits.add(new Visit(time, table));
        notifyAll();
    }

    /// Waits for the first table that is due, but not past `deadline`.
    synchronized Optional<TableId> take(Instant deadline)
            throws InterruptedException
    {
        while (true) {
            Instant now = Instant.now();
            if (!visits.isEmpty() && !visits.first().time().isAfter(now)) {
                TableId table = visits.removeFirst().table();
                times.remove(table);
                return Optional.of(table);
            }
            if (!deadline.isAfter(now)) {
                return Optional.empty();
            }
            Instant wakeUp = visits.isEmpty() ? deadline : Comparators.min(deadline, visits.first().time());
            wait(Math.max(1, now.until(wakeUp, ChronoUnit.MILLIS)));
        }
    }
}
