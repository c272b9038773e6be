package io.qfc.format.summary;

import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;

import java.util.Arrays;

import static io.airlift.slice.SizeOf.sizeOf;

/// The `k` smallest distinct keys, less their lowest bit. If they reach a fraction `u` of
/// the way through their range, there are about `(k - 1) / u` items.
///
/// `body := keys | uvar count (at most k) | i64 hashes[count] (ascending, not negative)`
final class KmvSummary
        extends Summary
        implements Input.Items, Readout.Cardinality
{
    private static final int INITIAL_CAPACITY = 8;

    private final ItemKeys keys;
    private final int k;
    /// Unordered and with repeats, until the buffer fills or is read.
    private long[] hashes = new long[INITIAL_CAPACITY];
    private int count;
    private long threshold = Long.MAX_VALUE;

    KmvSummary(SummaryFactory factory, long seed, int k)
    {
        super(factory);
        keys = new ItemKeys(seed);
        this.k = k;
    }

    @Override
    public void add(Item item)
    {
        offer(keys.admit(item) >>> 1);
    }

    private void offer(long hash)
    {
        if (hash >= threshold) {
            return;
        }
        if (count == hashes.length) {
            compact();
            if (2 * count > hashes.length) {
                hashes = Arrays.copyOf(hashes, 2 * count);
            }
        }
        hashes[count++] = hash;
    }

    private void compact()
    {
        Arrays.sort(hashes, 0, count);
        int distinct = 0;
        for (int i = 0; i < count && distinct < k; i++) {
            if (distinct == 0 || hashes[i] != hashes[distinct - 1]) {
                hashes[distinct++] = hashes[i];
            }
        }
        count = distinct;
        if (count == k) {
            threshold = hashes[k - 1];
        }
    }

    @Override
    public double cardinality()
    {
        compact();
        return count < k ? count : (k - 1) / (threshold * 0x1p-63);
    }

    @Override
    public long retainedBytes()
    {
        return BASE_BYTES + sizeOf(hashes);
    }

    @Override
    void absorb(Summary other)
    {
        KmvSummary that = (KmvSummary) other;
        keys.merge(that.keys);
        for (long hash : Arrays.copyOf(that.hashes, that.count)) {
            offer(hash);
        }
    }

    @Override
    void write(ByteWriter output)
    {
        compact();
        keys.write(output);
        output.writeVarint(count);
        for (int i = 0; i < count; i++) {
            output.writeLong(hashes[i]);
        }
    }

    @Override
    void read(ByteReader input)
    {
        keys.read(input);
        count = input.readCount("the number of hashes", Math.min(k, input.remaining() / Long.BYTES));
        hashes = new long[Math.max(count, INITIAL_CAPACITY)];
        for (int i = 0; i < count; i++) {
            hashes[i] = input.readLong();
            StateValues.expect(hashes[i] > (i == 0 ? -1 : hashes[i - 1]), "hashes are out of order");
        }
    }
}
