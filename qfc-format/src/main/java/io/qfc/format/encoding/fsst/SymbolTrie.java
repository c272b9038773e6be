package io.qfc.format.encoding.fsst;

import io.airlift.slice.SizeOf;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

import static io.airlift.slice.SizeOf.sizeOf;

/// Finds the longest symbol at a place in text, in four probes and no branch.
///
/// The trie's edges span 8, 4, 2 and 1 bytes, taken in that order, so a walk is a binary search on length.
/// Each span has a hash table that keeps one edge in a slot; a symbol whose edge finds its slot taken is left out.
final class SymbolTrie
{
    /// Matching reads up to this many bytes from the place on.
    static final int LOOKAHEAD = 16;
    /// The code of a byte that begins no symbol.
    static final int NO_SYMBOL = 0x8000;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int SLOTS_PER_SYMBOL = 4;
    /// Enough for the 256 single bytes never to collide.
    private static final int MIN_SLOTS = 1024;
    private static final long FREE = -1;
    private static final int ROOT = 0;

    /// Edges of eight bytes, which leave only the root: their bytes, and their nodes.
    private final long[] longEdges;
    private final char[] longEdgeNodes;
    /// Edges of four, two and one bytes: `parent << 48 | bytes << 16 | node - parent`.
    private final long[] fours;
    private final long[] twos;
    private final long[] ones;
    /// For each node, `length << 16 | code` of the longest symbol that begins its text.
    private final int[] matches;
    private final List<Symbol> symbols = new ArrayList<>();

    /// Takes up to `capacity` of the `candidates`, preferring the earlier ones. Single bytes must come first.
    SymbolTrie(List<Symbol> candidates, int capacity)
    {
        int slots = Math.max(MIN_SLOTS, Integer.highestOneBit(Math.min(capacity, candidates.size()) * 2 - 1) * SLOTS_PER_SYMBOL);
        longEdges = new long[slots];
        longEdgeNodes = new char[slots];
        fours = freeTable(slots);
        twos = freeTable(slots);
        ones = freeTable(slots);

        List<Symbol> nodes = new ArrayList<>(List.of(new Symbol(0, 0, 0)));
        for (int i = 0; i < candidates.size() && symbols.size() < capacity && nodes.size() < Character.MAX_VALUE - 4; i++) {
            if (walk(candidates.get(i), nodes) != ROOT) {
                symbols.add(candidates.get(i));
            }
        }
        symbols.sort(Comparator.naturalOrder());
        matches = new int[nodes.size()];
        matches[ROOT] = 1 << 16 | NO_SYMBOL;
        for (int code = 0; code < symbols.size(); code++) {
            matches[walk(symbols.get(code), nodes)] = symbols.get(code).length() << 16 | code;
        }
        resolveInnerNodes(nodes);
    }

    private static long[] freeTable(int slots)
    {
        long[] table = new long[slots];
        Arrays.fill(table, FREE);
        return table;
    }

    /// Returns the symbol's node, adding edges as needed, or the root if a slot is taken.
    private int walk(Symbol symbol, List<Symbol> nodes)
    {
        int node = ROOT;
        int depth = symbol.length() & Long.BYTES;
        if (depth > 0) {
            int slot = slot(symbol.head(), longEdges);
            if (longEdgeNodes[slot] == ROOT) {
                longEdges[slot] = symbol.head();
                longEdgeNodes[slot] = (char) nodes.size();
                nodes.add(symbol.prefix(depth));
            }
            if (longEdges[slot] != symbol.head()) {
                return ROOT;
            }
            node = longEdgeNodes[slot];
        }
        for (int span = 4; span > 0; span /= 2) {
            if ((symbol.length() & span) != 0) {
                long[] edges = span == 4 ? fours : span == 2 ? twos : ones;
                long key = key(node, symbol.bytesFrom(depth), span);
                int slot = slot(key, edges);
                depth += span;
                if (edges[slot] == FREE) {
                    edges[slot] = key << 16 | (nodes.size() - node);
                    nodes.add(symbol.prefix(depth));
                }
                if (edges[slot] >>> 16 != key) {
                    return ROOT;
                }
                node += (char) edges[slot];
            }
        }
        return node;
    }

    /// A node that is no symbol matches what its text less the last byte does, so shorter nodes are settled first.
    private void resolveInnerNodes(List<Symbol> nodes)
    {
        int[] inner = IntStream.range(0, nodes.size()).filter(node -> matches[node] == 0).map(node -> nodes.get(node).length() << 16 | node).toArray();
        Arrays.sort(inner);
        byte[] text = new byte[LOOKAHEAD];
        int[] start = new int[1];
        int[] end = new int[1];
        TrieWalks walks = new TrieWalks(1);
        for (int entry : inner) {
            Symbol prefix = nodes.get((char) entry);
            LONGS.set(text, 0, prefix.head());
            LONGS.set(text, Long.BYTES, prefix.tail());
            end[0] = prefix.length() - 1;
            search(text, start, end, 1, walks);
            matches[(char) entry] = match(walks.node(0));
        }
    }

    /// The symbols that were taken, in order of their codes.
    List<Symbol> symbols()
    {
        return symbols;
    }

    /// Walks the trie for `count` stretches of text, leaving in `walks` what [#match] takes.
    void search(byte[] text, int[] starts, int[] ends, int count, TrieWalks walks)
    {
        walks.start(text, starts, ends, count);
        walks.leap(longEdges, longEdgeNodes);
        walks.step(fours, 4);
        walks.step(twos, 2);
        walks.step(ones, 1);
    }

    /// `length << 16 | code` of the longest symbol on the way to a node. If there is none, the length is one and the code is [#NO_SYMBOL].
    int match(int node)
    {
        return matches[node];
    }

    private static long key(int node, long bytes, int span)
    {
        return (long) node << 32 | (bytes & ~(-1L << (span * Byte.SIZE)));
    }

    private static int slot(long key, long[] edges)
    {
        return (int) (hash(key) >>> slotShift(edges));
    }

    static long hash(long key)
    {
        return key * 0x9E37_79B9_7F4A_7C15L;
    }

    /// By how much a hash is shifted to give a slot in a table.
    static int slotShift(long[] edges)
    {
        return Long.numberOfLeadingZeros(edges.length - 1L);
    }

    long retainedBytes()
    {
        return 4 * sizeOf(longEdges) + sizeOf(longEdgeNodes) + sizeOf(matches) + (long) symbols.size() * (SizeOf.instanceSize(Symbol.class) + Integer.BYTES);
    }
}
