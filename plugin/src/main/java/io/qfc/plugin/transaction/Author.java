package io.qfc.plugin.transaction;

import io.trino.spi.connector.ConnectorSession;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/// Who makes a commit, as its summary records it. The keys for the user and the query are Iceberg's.
public record Author(Optional<String> user, Optional<String> queryId)
{
    /// Background work has neither.
    static final Author NONE = new Author(Optional.empty(), Optional.empty());

    /// The key for the kind of statement.
    public static final String STATEMENT = "statement";

    static Author of(ConnectorSession session)
    {
        return new Author(Optional.of(session.getUser()), Optional.of(session.getQueryId()));
    }

    Map<String, String> sign(String statement)
    {
        Map<String, String> signature = new HashMap<>();
        user.ifPresent(name -> signature.put("trino_user", name));
        queryId.ifPresent(id -> signature.put("trino_query_id", id));
        signature.put(STATEMENT, user.isPresent() ? statement : "upkeep");
        return signature;
    }
}
