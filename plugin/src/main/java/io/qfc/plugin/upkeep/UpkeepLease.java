package io.qfc.plugin.upkeep;

import io.airlift.json.JsonCodec;
import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.metastore.manifest.TableDirectory;

import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/// Keeps the clusters that share a warehouse from doing the same work on a table. It is only a hint: two clusters may both take it,
/// and the commit protocol then lets one of them win.
final class UpkeepLease
{
    private static final String FILE_NAME = "upkeep.json";
    private static final JsonCodec<Claim> CODEC = JsonCodec.jsonCodec(Claim.class);

    private final String owner = UUID.randomUUID().toString();
    private final long lengthMillis;

    public record Claim(String owner, long untilMillis) {}

    UpkeepLease(long lengthMillis)
    {
        this.lengthMillis = lengthMillis;
    }

    /// Takes or renews the lease, or else says until when another cluster holds it.
    Optional<Instant> tryTake(TableDirectory table, Instant now)
    {
        String path = table.path(FILE_NAME);
        Optional<Claim> other = table.warehouse().find(path).flatMap(UpkeepLease::parse).filter(claim -> !owner.equals(claim.owner()) && isCredible(claim, now));
        if (other.isEmpty()) {
            table.warehouse().overwrite(path, Slices.wrappedBuffer(CODEC.toJsonBytes(new Claim(owner, now.toEpochMilli() + lengthMillis))));
        }
        return other.map(claim -> Instant.ofEpochMilli(claim.untilMillis()));
    }

    /// A claim from a clock that is far ahead must not stop upkeep for good.
    private boolean isCredible(Claim claim, Instant now)
    {
        long leftMillis = claim.untilMillis() - now.toEpochMilli();
        return leftMillis > 0 && leftMillis <= 2 * lengthMillis;
    }

    /// The file is not synced, so a loss of power may leave it damaged.
    private static Optional<Claim> parse(Slice json)
    {
        try {
            return Optional.of(CODEC.fromJson(json.getBytes()));
        }
        catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }
}
