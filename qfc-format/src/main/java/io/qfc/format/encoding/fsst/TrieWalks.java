package io.qfc.format.encoding.fsst;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/// Many walks through a [SymbolTrie] at once. Each probe waits for the one before it, so all walks take a step before
/// any takes the next. Lookups have loops of their own, which leaves the arithmetic in loops that the JIT vectorises.
final class TrieWalks
{
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long NODE_BITS = -1L << Integer.SIZE;

    /// For each walk, `node << 32 | bytes left in its string`.
    private final long[] places;
    /// The eight bytes that each walk has before it, and the eight after those.
    private final long[] near;
    private final long[] far;
    /// A slot, and then the edge in it.
    private final long[] probes;
    private final long[] targets;
    private int count;

    TrieWalks(int capacity)
    {
        places = new long[capacity];
        near = new long[capacity];
        far = new long[capacity];
        probes = new long[capacity];
        targets = new long[capacity];
    }

    /// Puts a walk at the root for each of some stretches of text.
    void start(byte[] text, int[] starts, int[] ends, int walkCount)
    {
        count = walkCount;
        for (int i = 0; i < walkCount; i++) {
            places[i] = ends[i] - starts[i];
            near[i] = (long) LONGS.get(text, starts[i]);
            far[i] = (long) LONGS.get(text, starts[i] + Long.BYTES);
        }
    }

    /// Takes each walk from the root across an edge of eight bytes, if one fits.
    void leap(long[] edges, char[] nodes)
    {
        int shift = SymbolTrie.slotShift(edges);
        for (int i = 0; i < count; i++) {
            probes[i] = SymbolTrie.hash(near[i]) >>> shift;
        }
        for (int i = 0; i < count; i++) {
            int slot = (int) probes[i];
            probes[i] = edges[slot & (edges.length - 1)];
            targets[i] = nodes[slot & (nodes.length - 1)];
        }
        for (int i = 0; i < count; i++) {
            long difference = probes[i] ^ near[i];
            long fits = ((difference - 1) & ~difference & -targets[i] & (Long.BYTES - 1 - places[i])) >> 63;
            places[i] += ((targets[i] << Integer.SIZE) - Long.BYTES) & fits;
            near[i] ^= (near[i] ^ far[i]) & fits;
        }
    }

    /// Takes each walk across an edge of `span` bytes, if one fits.
    void step(long[] edges, int span)
    {
        int shift = SymbolTrie.slotShift(edges);
        int bits = span * Byte.SIZE;
        long spanMask = ~(-1L << bits);
        for (int i = 0; i < count; i++) {
            probes[i] = SymbolTrie.hash((places[i] & NODE_BITS) | (near[i] & spanMask)) >>> shift;
        }
        for (int i = 0; i < count; i++) {
            probes[i] = edges[(int) probes[i] & (edges.length - 1)];
        }
        for (int i = 0; i < count; i++) {
            long key = (places[i] & NODE_BITS) | (near[i] & spanMask);
            long fits = ((((probes[i] >>> Character.SIZE) ^ key) - 1) & (span - 1L - (places[i] & ~NODE_BITS))) >> 63;
            places[i] += (((probes[i] & Character.MAX_VALUE) << Integer.SIZE) - span) & fits;
            near[i] ^= (near[i] ^ (near[i] >>> bits)) & fits;
        }
    }

    int node(int walk)
    {
        return (int) (places[walk] >>> Integer.SIZE);
    }
}
