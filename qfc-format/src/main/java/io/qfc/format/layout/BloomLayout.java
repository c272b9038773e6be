package io.qfc.format.layout;

import io.airlift.slice.Slice;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.Limit;
import io.qfc.format.expression.ValuePredicate;
import io.qfc.format.expression.Verdict;
import io.qfc.format.schema.DataType;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

import static io.qfc.format.bytes.CorruptDataException.corrupt;
import static java.lang.Math.toIntExact;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

/// A child, and a [bloom filter][BloomBlocks] of the values in each of its zones.
///
/// Zones form groups whose filters have one size and are interleaved block by block. A value falls
/// into the same block of each, so one small segment tells which zones of a group may hold it.
///
/// ```text
/// metadata = uvar zoneRows | uvar groupZones | uvar segmentBlocks | for each group: uvar blockCount
/// segment  = for each of up to segmentBlocks blocks: for each zone of the group: block
/// ```
///
/// The node lists the segments of one group after those of another. A group without values has no blocks.
final class BloomLayout
        implements LayoutKind
{
    static final BloomLayout KIND = new BloomLayout(true);
    /// Reads the same nodes as if they had no filters.
    static final BloomLayout IGNORED = new BloomLayout(false);

    /// With more values than this, the whole filter is read and too many zones match by chance.
    private static final int MAX_PROBES = 256;

    private final boolean consulted;

    private BloomLayout(boolean consulted)
    {
        this.consulted = consulted;
    }

    @Override
    public int id()
    {
        return 7;
    }

    @Override
    public String name()
    {
        return "bloom";
    }

    @Override
    public LayoutReader open(Layout layout, DataType type, ReadContext context)
    {
        layout.checkShape(layout.segments().size(), 1);
        LayoutReader data = context.open(layout.alignedChild(0), type);
        return consulted ? new Reader(data, layout, context) : data;
    }

    private record Group(int zoneCount, int blockCount, List<Integer> segments) {}

    private static final class Reader
            extends ForwardingReader
    {
        private final ReadContext context;
        private final int zoneRows;
        private final int groupZones;
        private final int segmentBlocks;
        private final List<Group> groups = new ArrayList<>();
        /// For each predicate and group asked about, a bit for each zone that may match.
        private final Map<ValuePredicate, Map<Integer, Long>> probed = new IdentityHashMap<>();

        Reader(LayoutReader data, Layout layout, ReadContext context)
        {
            super(data);
            this.context = context;
            ByteReader metadata = new ByteReader(layout.metadata());
            zoneRows = Limit.CHUNK_ROWS.check(metadata.readVarint());
            groupZones = metadata.readCount("the number of zones in a group of bloom filters", Long.SIZE);
            segmentBlocks = metadata.readCount("the number of bloom blocks in a segment", BloomBlocks.MAX_BLOCKS);
            if (zoneRows == 0 || groupZones == 0 || segmentBlocks == 0) {
                throw corrupt("bloom filters have a dimension of zero");
            }
            int segment = 0;
            for (long zonesLeft = Math.ceilDiv(layout.rowCount(), zoneRows); zonesLeft > 0; zonesLeft -= groupZones) {
                int blockCount = metadata.readCount("the number of blocks in a bloom filter", BloomBlocks.MAX_BLOCKS);
                int end = segment + Math.ceilDiv(blockCount, segmentBlocks);
                if (end > layout.segments().size()) {
                    throw corrupt("bloom filters need more than their %s segments", layout.segments().size());
                }
                groups.add(new Group((int) Math.min(zonesLeft, groupZones), blockCount, layout.segments().subList(segment, end)));
                segment = end;
            }
            metadata.expectEnd("the sizes of bloom filters");
            layout.checkShape(segment, 1);
        }

        @Override
        public Verdict prune(ValuePredicate predicate, RowRange rows)
        {
            Verdict verdict = super.prune(predicate, rows);
            if (verdict != Verdict.SOME || predicate.candidateHashes().filter(hashes -> hashes.size() <= MAX_PROBES).isEmpty()) {
                return verdict;
            }
            Map<Integer, Long> matches = probed.computeIfAbsent(predicate, _ -> new HashMap<>());
            for (long zone = rows.start() / zoneRows; zone <= (rows.end() - 1) / zoneRows; zone++) {
                long zones = matches.computeIfAbsent(toIntExact(zone / groupZones), group -> probe(groups.get(group), predicate.candidateHashes().orElseThrow()));
                if ((zones >>> (zone % groupZones) & 1) != 0) {
                    return Verdict.SOME;
                }
            }
            return Verdict.NONE;
        }

        private long probe(Group group, List<Long> hashes)
        {
            if (group.blockCount() == 0) {
                return 0;
            }
            Map<Integer, List<Long>> bySegment = hashes.stream().collect(groupingBy(hash -> BloomBlocks.blockOf(hash, group.blockCount()) / segmentBlocks, TreeMap::new, toList()));
            BitSet segmentIds = new BitSet();
            bySegment.keySet().forEach(segment -> segmentIds.set(group.segments().get(segment)));
            context.expect(segmentIds);

            long zones = 0;
            for (Map.Entry<Integer, List<Long>> entry : bySegment.entrySet()) {
                int firstBlock = entry.getKey() * segmentBlocks;
                Slice blocks = context.segment(group.segments().get(entry.getKey()));
                if (blocks.length() != (long) Math.min(segmentBlocks, group.blockCount() - firstBlock) * group.zoneCount() * BloomBlocks.BYTES) {
                    throw corrupt("a segment of bloom filters has the wrong length, %s", blocks.length());
                }
                for (long hash : entry.getValue()) {
                    int first = (BloomBlocks.blockOf(hash, group.blockCount()) - firstBlock) * group.zoneCount();
                    for (int zone = 0; zone < group.zoneCount(); zone++) {
                        zones |= BloomBlocks.mayContain(blocks, first + zone, hash) ? 1L << zone : 0;
                    }
                }
            }
            return zones;
        }
    }
}
