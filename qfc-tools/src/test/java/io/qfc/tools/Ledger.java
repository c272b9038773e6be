package io.qfc.tools;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;

import static io.qfc.tools.sql.SqlResult.execute;
import static org.assertj.core.api.Assertions.assertThat;

/// One client's rows in the table `ledger`, and what it has been told of them. Rows come in batches that change as a whole,
/// and no other client touches them, so the acknowledged statements say exactly what the table must hold.
final class Ledger
{
    static final String CREATE = "CREATE TABLE ledger (client integer, batch integer, line integer, revision integer, note varchar)";

    static final String CREATE_VIEW = "CREATE MATERIALIZED VIEW first_lines AS SELECT client, batch, revision FROM ledger WHERE line = 1";
    private static final int BATCH_ROWS = 100;
    private static final List<String> MAINTENANCE = List.of(
            "ALTER TABLE ledger EXECUTE optimize",
            "ALTER TABLE ledger EXECUTE expire_snapshots(retention_threshold => '30s')",
            "ALTER TABLE ledger EXECUTE remove_orphan_files(retention_threshold => '30s')");

    private final int client;
    private final Random random;
    private final AtomicInteger commits = new AtomicInteger();
    /// The revision of each batch.
    private Map<Integer, Integer> acknowledged = Map.of();
    /// What holds instead if the statement that is under way has taken effect.
    private Map<Integer, Integer> attempted = Map.of();
    private int nextBatch;

    Ledger(int client)
    {
        this.client = client;
        this.random = new Random(client);
    }

    int commits()
    {
        return commits.get();
    }

    /// Runs one random statement.
    void step(Connection connection)
            throws SQLException
    {
        Map<Integer, Integer> next = new TreeMap<>(acknowledged);
        int choice = next.isEmpty() ? 0 : random.nextInt(8);
        int batch = choice < 3 ? nextBatch : List.copyOf(next.keySet()).get(random.nextInt(next.size()));
        nextBatch++;
        String rows = "client = %s AND batch = %s".formatted(client, batch);
        switch (choice) {
            case 0, 1, 2 -> {
                next.put(batch, 0);
                commit(connection, "INSERT INTO ledger SELECT %s, %s, n, 0, CAST(uuid() AS varchar) FROM UNNEST(sequence(1, %s)) t(n)".formatted(client, batch, BATCH_ROWS), next);
            }
            case 3, 4 -> {
                next.merge(batch, 1, Integer::sum);
                commit(connection, "UPDATE ledger SET revision = revision + 1 WHERE " + rows, next);
            }
            case 5 -> {
                next.remove(batch);
                commit(connection, "DELETE FROM ledger WHERE " + rows, next);
            }
            case 6 -> commit(connection, MAINTENANCE.get(random.nextInt(MAINTENANCE.size())), next);
            default -> {
                check(connection);
                // Refreshes conflict with each other, so one client does them all.
                if (client == 0) {
                    refreshView(connection);
                }
            }
        }
    }

    private void refreshView(Connection connection)
            throws SQLException
    {
        execute(connection, "REFRESH MATERIALIZED VIEW first_lines");
        assertThat(execute(connection, "SELECT batch, revision FROM first_lines WHERE client = %s ORDER BY 1".formatted(client)).rows())
                .isEqualTo(acknowledged.entrySet().stream().map(batch -> List.of(batch.getKey(), batch.getValue())).toList());
    }

    /// No statement may fail: clients change rows of their own, and rewrites give way.
    private void commit(Connection connection, String sql, Map<Integer, Integer> next)
            throws SQLException
    {
        attempted = next;
        execute(connection, sql);
        acknowledged = next;
        commits.incrementAndGet();
    }

    /// Every client's batches must be whole, and this client's must be as acknowledged or, after a crash, as attempted.
    void check(Connection connection)
            throws SQLException
    {
        Map<Integer, Integer> found = new TreeMap<>();
        for (List<Object> row : execute(connection, "SELECT client, batch, max(revision), min(revision), count(*), count(DISTINCT line), min(length(note)) FROM ledger GROUP BY 1, 2").rows()) {
            assertThat(row.subList(3, 7)).as("%s", row).containsExactly(row.get(2), (long) BATCH_ROWS, (long) BATCH_ROWS, 36L);
            if (row.getFirst().equals(client)) {
                found.put((Integer) row.get(1), (Integer) row.get(2));
            }
        }
        assertThat(List.of(acknowledged, attempted)).contains(found);
        acknowledged = found;
        attempted = found;
    }
}
