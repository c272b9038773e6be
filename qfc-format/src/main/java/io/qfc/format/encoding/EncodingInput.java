package io.qfc.format.encoding;

import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.bytes.Limit;
import io.qfc.format.schema.DataType;
import org.jspecify.annotations.Nullable;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;

import static com.google.common.base.Preconditions.checkArgument;

/// An array being encoded: what each [Encoding] may measure, and how it plans its children.
public final class EncodingInput
{
    /// Below this many rows, nothing that has a header and children repays them.
    private static final int MIN_COMPRESSED_ROWS = 16;
    private static final int SAMPLE_ROWS = 512;
    /// The levels that must remain for an encoding's children to be stored at all.
    private static final int RESERVED_DEPTH = 3;

    /// Without these some arrays could not be stored, so they may repeat in a chain.
    private static final Set<Integer> ESSENTIAL = Set.of(EncodingId.PLAIN.value(), EncodingId.NULLABLE.value(), EncodingId.LIST.value(), EncodingId.STRUCT.value());

    private final Planner planner;
    private final Hints hints;
    private final DataType type;
    private final ColumnArray array;
    private final int depth;
    /// The ids of the encodings that are not asked.
    private final Set<Integer> excluded;
    private double costToBeat = Double.POSITIVE_INFINITY;
    private int proposer;
    private int childCount;
    private @Nullable FlatArray values;
    private int @Nullable [] sampleRows;
    private @Nullable FlatArray sample;
    private long @Nullable [] integers;

    EncodingInput(Planner planner, Hints hints, DataType type, ColumnArray array, int depth, Set<Integer> excluded)
    {
        checkArgument(array.physicalType() == type.physicalType(), "an array of %s cannot hold %s", array.physicalType(), type);
        checkArgument(depth <= StoredArray.MAX_DEPTH, "encodings are cascaded more than %s deep", StoredArray.MAX_DEPTH);
        this.planner = planner;
        this.hints = hints;
        this.type = type;
        this.array = array instanceof FlatArray flat && flat.mayHaveNulls() && flat.nullCount() == 0 ? flat.withValidity(null) : array;
        this.depth = depth;
        this.excluded = excluded;
    }

    public DataType type()
    {
        return type;
    }

    public int length()
    {
        return array.length();
    }

    /// The values, flat. They have a validity only if some row is null. An encoding that declines
    /// nulls is offered the other values again, as the child of `nullable`.
    public FlatArray values()
    {
        if (values == null) {
            values = Expansion.flatten(array);
        }
        return values;
    }

    /// Whether a body of this size and decoding time would beat the best proposal so far.
    public boolean couldWin(double bytes, double decodeNanos)
    {
        return planner.goal().cost(bytes, decodeNanos) < costToBeat;
    }

    /// Chooses an encoding for a part of this array. The proposing encoding is not offered the part, nor its parts in turn.
    public Proposal planChild(DataType childType, ColumnArray child)
    {
        return planChild(childType, child, Set.of());
    }

    Proposal planChild(DataType childType, ColumnArray child, Set<EncodingId> unsuitable)
    {
        Set<Integer> ids = new HashSet<>(excluded);
        unsuitable.forEach(id -> ids.add(id.value()));
        if (!ESSENTIAL.contains(proposer)) {
            ids.add(proposer);
        }
        return planner.choose(new EncodingInput(planner, nextHints(), childType, child, depth + 1, ids));
    }

    /// Chooses an encoding for a list's elements or a struct's member.
    Proposal planNested(DataType nestedType, ColumnArray nested)
    {
        return planner.chooseNested(nextHints(), nestedType, nested);
    }

    private Hints nextHints()
    {
        childCount++;
        return hints.child(proposer, childCount);
    }

    Optional<Proposal> ask(Encoding encoding, double cost)
    {
        proposer = encoding.id();
        childCount = 0;
        costToBeat = cost;
        if (excluded.contains(proposer) || !encoding.supports(type) || (proposer >= Encoding.FIRST_EXTENSION_ID && !mayCascade())) {
            return Optional.empty();
        }
        return encoding.propose(this).map(Proposal.ofVarint(encoding.id(), 0)::then);
    }

    /// The array as it was given, perhaps a constant or a dictionary.
    ColumnArray array()
    {
        return array;
    }

    EncodingGoal goal()
    {
        return planner.goal();
    }

    Style style()
    {
        return planner.style();
    }

    Hints hints()
    {
        return hints;
    }

    boolean hasNulls()
    {
        return array.mayHaveNulls() && values().mayHaveNulls();
    }

    boolean mayCascade()
    {
        return depth + RESERVED_DEPTH <= StoredArray.MAX_DEPTH;
    }

    /// Whether encodings that only serve to save space should measure this array.
    boolean isCompressible()
    {
        return length() >= MIN_COMPRESSED_ROWS && length() <= Limit.CHUNK_ROWS.maximum() && mayCascade();
    }

    /// The slots of an integer array, sign-extended. Not to be changed.
    long[] integers()
    {
        if (integers == null) {
            integers = ((IntegerArray) values()).toLongs();
        }
        return integers;
    }

    /// One row from each of some equal parts of the array; the same rows on every run.
    int[] sampleRows()
    {
        if (sampleRows != null) {
            return sampleRows;
        }
        int[] rows = new int[Math.min(length(), SAMPLE_ROWS)];
        SplittableRandom random = new SplittableRandom(length());
        for (int i = 0; i < rows.length; i++) {
            rows[i] = random.nextInt((int) ((long) i * length() / rows.length), (int) ((i + 1L) * length() / rows.length));
        }
        sampleRows = rows;
        return rows;
    }

    FlatArray sample()
    {
        if (sample == null) {
            sample = length() <= SAMPLE_ROWS ? values() : Expansion.flatten(array.take(sampleRows()));
        }
        return sample;
    }

    /// Roughly the bytes in all byte strings, found without flattening them.
    double estimateTextBytes()
    {
        if (length() == 0) {
            return 0;
        }
        BinaryArray text = (BinaryArray) (array instanceof FlatArray ? array : sample());
        return (double) (text.offsets()[text.length()] - text.offsets()[0]) / text.length() * length();
    }
}
