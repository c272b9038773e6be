package io.qfc.format.summary;

import io.airlift.slice.Slice;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// A [CountMatrix] and the items that it finds most frequent.
///
/// Estimates move as other items arrive, so none is kept: candidates gather until there
/// are twice as many as wanted, and are then ranked afresh and cut back.
///
/// `hitters := matrix | uvar count | (u64 key, blob label)[count]`
final class HeavyHitters
{
    private static final int CANDIDATE_BYTES = 64;

    private final CountMatrix matrix;
    private final int heapSize;
    private final Map<Long, Slice> labels = new HashMap<>();
    private long labelBytes;
    /// The estimate of the last candidate that survived a cut, which a new one must beat.
    private long threshold = Long.MIN_VALUE;

    record Hitter(long key, Slice label, long frequency) {}

    HeavyHitters(CountMatrix matrix, int heapSize)
    {
        this.matrix = matrix;
        this.heapSize = heapSize;
    }

    CountMatrix matrix()
    {
        return matrix;
    }

    void add(long key, Item item)
    {
        matrix.add(0, key);
        if (!labels.containsKey(key) && matrix.estimate(0, key) > threshold) {
            admit(key, item.label().get().copy());
            cutIfFull();
        }
    }

    long frequency(long key)
    {
        return Math.max(0, matrix.estimate(0, key));
    }

    /// The heap, most frequent first.
    List<Hitter> top()
    {
        return ranked(heapSize);
    }

    List<Readout.TopItems.Entry> topItems()
    {
        return top().stream().map(hitter -> new Readout.TopItems.Entry(hitter.label(), hitter.frequency())).toList();
    }

    /// A candidate has occurred, so its frequency is at least one.
    private List<Hitter> ranked(int limit)
    {
        return labels.entrySet().stream()
                .map(entry -> new Hitter(entry.getKey(), entry.getValue(), Math.max(1, frequency(entry.getKey()))))
                .sorted(Comparator.comparingLong(Hitter::frequency).reversed().thenComparingLong(Hitter::key))
                .limit(limit)
                .toList();
    }

    private void admit(long key, Slice label)
    {
        if (labels.putIfAbsent(key, label) == null) {
            labelBytes += CANDIDATE_BYTES + label.getRetainedSize();
        }
    }

    private void cutIfFull()
    {
        if (labels.size() > 2 * heapSize) {
            List<Hitter> survivors = top();
            labels.clear();
            labelBytes = 0;
            survivors.forEach(hitter -> admit(hitter.key(), hitter.label()));
            threshold = survivors.getLast().frequency();
        }
    }

    long retainedBytes()
    {
        return Summary.BASE_BYTES + matrix.retainedBytes() + labelBytes;
    }

    void merge(HeavyHitters other)
    {
        matrix.merge(other.matrix);
        other.labels.forEach(this::admit);
        cutIfFull();
    }

    void write(ByteWriter output)
    {
        write(output, top());
    }

    void writePartial(ByteWriter output)
    {
        write(output, ranked(labels.size()));
    }

    private void write(ByteWriter output, List<Hitter> hitters)
    {
        matrix.write(output);
        output.writeVarint(hitters.size());
        for (Hitter hitter : hitters) {
            output.writeLong(hitter.key());
            output.writeBlob(hitter.label());
        }
    }

    void read(ByteReader input)
    {
        matrix.read(input);
        int count = input.readCount("the number of top items", Math.clamp(matrix.total(), 0, 2 * heapSize));
        for (int i = 0; i < count; i++) {
            admit(input.readLong(), input.readBlob().copy());
        }
    }
}
