package io.qfc.plugin.diagnostics;

import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.SchemaTableName;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;

/// The offers of a catalog's latest queries, in the coordinator's memory. Thread-safe.
public final class RecentScans
{
    /// Together with the limit on an offer's text, these bound the memory to about 20 MB. It is usually well under one.
    static final int MAX_QUERIES = 500;
    static final int MAX_OFFERS_PER_QUERY = 50;

    /// The oldest first.
    private final SequencedMap<String, Query> queries = new LinkedHashMap<>();

    public record Entry(String queryId, String table, String offer, boolean taken, Optional<String> reason, Optional<String> advice) {}

    /// @param entries by their table and offer
    private record Query(String user, Map<List<String>, Entry> entries) {}

    public OfferLog log(ConnectorSession session, SchemaTableName table)
    {
        String user = session.getUser();
        return new OfferLog(session.getQueryId(), table.toString(), entry -> add(user, entry));
    }

    private synchronized void add(String user, Entry entry)
    {
        Map<List<String>, Entry> entries = queries.computeIfAbsent(entry.queryId(), _ -> new Query(user, new LinkedHashMap<>())).entries();
        List<String> key = List.of(entry.table(), entry.offer());
        if (entries.size() < MAX_OFFERS_PER_QUERY || entries.containsKey(key)) {
            entries.put(key, entry);
        }
        if (queries.size() > MAX_QUERIES) {
            queries.pollFirstEntry();
        }
    }

    /// The entries of one user's queries, the newest query first.
    public synchronized List<Entry> of(String user)
    {
        return queries.sequencedValues().reversed().stream()
                .filter(query -> query.user().equals(user))
                .flatMap(query -> query.entries().values().stream())
                .toList();
    }
}
