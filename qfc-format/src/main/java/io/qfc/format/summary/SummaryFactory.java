package io.qfc.format.summary;

import io.airlift.slice.Slice;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.bytes.Checksums;
import io.qfc.format.bytes.UnsupportedFormatException;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.ExactKind;
import io.qfc.format.schema.FieldDataType;
import io.qfc.format.schema.Grouping;
import io.qfc.format.schema.SketchAlgorithm;
import io.qfc.format.schema.SketchAlgorithm.CountMin;
import io.qfc.format.schema.SketchAlgorithm.CountMinWithHeap;
import io.qfc.format.schema.SketchAlgorithm.CountSketch;
import io.qfc.format.schema.SketchAlgorithm.CountSketchWithHeap;

import java.util.function.Consumer;
import java.util.function.UnaryOperator;

import static io.airlift.slice.Slices.utf8Slice;
import static io.qfc.format.bytes.CorruptDataException.corrupt;
import static java.util.Objects.requireNonNull;

/// Creates and reads the summaries of one type. It is immutable.
///
/// ```
/// state := u8 version | blob typeName | body | u32 crc32c (of all before it)
/// ```
/// Each family describes its body.
public final class SummaryFactory
{
    private static final int VERSION = 1;
    private static final int MAX_NAME_BYTES = 200;
    private static final long DEFAULT_SEED = 9001;

    private final FieldDataType.State type;
    private final Slice typeName;

    public SummaryFactory(FieldDataType.State type)
    {
        this.type = requireNonNull(type, "type is null");
        typeName = utf8Slice(type.toString());
    }

    public FieldDataType.State type()
    {
        return type;
    }

    /// An empty summary with the default hash seed.
    public Summary create()
    {
        return create(DEFAULT_SEED);
    }

    /// An empty summary. Those that hash their items merge only with others of the same seed.
    public Summary create(long seed)
    {
        return switch (type) {
            case FieldDataType.ExactAggregate(ExactKind kind, DataType valueType) -> switch (kind) {
                case COUNT -> new CountSummary(this);
                case SUM -> valueType == DataType.Primitive.FLOAT64 ? new FloatSumSummary(this) : new IntegerSumSummary(this, valueType);
                case MIN, MAX -> new ExtremeSummary(this, valueType, kind == ExactKind.MAX);
                case INCREASE, RATE -> new IncreaseSummary(this, kind == ExactKind.RATE);
                case INSTANT_RATE -> new InstantRateSummary(this);
            };
            case FieldDataType.Sketch(SketchAlgorithm algorithm, Grouping.PerGroup _) -> createSketch(algorithm, seed);
            case FieldDataType.Sketch(SketchAlgorithm algorithm, Grouping.Shared grid) -> createHydra(algorithm, grid, seed);
            case FieldDataType.Sample(int size, DataType itemType) -> new ReservoirSummary(this, size, itemType);
            case FieldDataType.Wavelet(int coefficients, int domain) -> new HaarSummary(this, coefficients, domain);
            case FieldDataType.StatisticalModel model -> new ModelSummary(this, model);
        };
    }

    private Summary createSketch(SketchAlgorithm algorithm, long seed)
    {
        return switch (algorithm) {
            case SketchAlgorithm.Kll(int k) -> new KllSummary(this, k);
            case SketchAlgorithm.DdSketch(double alpha) -> new DdSketchSummary(this, alpha);
            case SketchAlgorithm.Hll(int precision) -> new HllSummary(this, seed, precision);
            case SketchAlgorithm.Theta(int k) -> new ThetaSummary(this, seed, k);
            case SketchAlgorithm.Kmv(int k) -> new KmvSummary(this, seed, k);
            case CountMin(int width, int depth) -> new FrequencySummary(this, seed, CountMatrix.countMin(width, depth, 1));
            case CountSketch(int width, int depth) -> new FrequencySummary(this, seed, CountMatrix.countSketch(width, depth, 1));
            case CountMinWithHeap(int width, int depth, int heapSize) -> new TopItemsSummary(this, seed, new HeavyHitters(CountMatrix.countMin(width, depth, 1), heapSize));
            case CountSketchWithHeap(int width, int depth, int heapSize) -> new TopItemsSummary(this, seed, new HeavyHitters(CountMatrix.countSketch(width, depth, 1), heapSize));
            case SketchAlgorithm.UnivMon univMon -> new UnivMonSummary(this, seed, univMon);
        };
    }

    private Summary createHydra(SketchAlgorithm algorithm, Grouping.Shared grid, long seed)
    {
        int cells = grid.rows() * grid.columns();
        return switch (algorithm) {
            case CountMin(int width, int depth) -> new HydraFrequencySummary(this, seed, grid, CountMatrix.countMin(width, depth, cells));
            case CountSketch(int width, int depth) -> new HydraFrequencySummary(this, seed, grid, CountMatrix.countSketch(width, depth, cells));
            case SketchAlgorithm.Kll(int k) -> new HydraKllSummary(this, seed, k, cells);
            default -> throw new IllegalStateException("groups cannot share " + algorithm);
        };
    }

    /// Reads state of this type. The result does not retain `bytes`.
    ///
    /// @throws FormatException if the bytes are damaged, of another type or of a newer version
    public Summary read(Slice bytes)
    {
        return read(bytes, UnaryOperator.identity());
    }

    /// @param displayName gives the name that a message is to use for the stored name of a type
    public Summary read(Slice bytes, UnaryOperator<String> displayName)
    {
        int length = bytes.length() - Integer.BYTES;
        if (length < 0 || bytes.getInt(length) != Checksums.crc32c(bytes.slice(0, length))) {
            throw corrupt("the bytes are not summary state, or are damaged");
        }
        ByteReader input = new ByteReader(bytes.slice(0, length));
        int version = input.readUnsignedByte();
        if (version != VERSION) {
            throw UnsupportedFormatException.unknown("summary state version", version);
        }
        Slice storedName = input.readSlice(input.readCount("the length of the type name", MAX_NAME_BYTES));
        if (!storedName.equals(typeName)) {
            String printable = storedName.toStringAscii().replaceAll("\\P{Print}", "?");
            throw corrupt("the state is of type %s, not %s", displayName.apply(printable), displayName.apply(type.toString()));
        }
        Summary summary = create();
        summary.read(input);
        input.expectEnd("summary state");
        return summary;
    }

    Slice seal(Consumer<ByteWriter> body)
    {
        ByteWriter output = new ByteWriter();
        output.writeByte(VERSION);
        output.writeBlob(typeName);
        body.accept(output);
        output.writeInt(Checksums.crc32c(output.toSlice()));
        return output.toSlice();
    }
}
