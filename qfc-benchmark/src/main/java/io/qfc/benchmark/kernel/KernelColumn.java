package io.qfc.benchmark.kernel;

import com.google.common.collect.Streams;
import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.Scalar;
import io.qfc.format.encoding.ArrayEncoder;
import io.qfc.format.encoding.EncodedArray;
import io.qfc.format.encoding.EncodingRegistry;
import io.qfc.format.expression.ValuePredicate;
import io.qfc.format.schema.DataType;
import io.trino.tpch.Distributions;
import io.trino.tpch.LineItem;
import io.trino.tpch.LineItemGenerator;
import io.trino.tpch.TextPool;
import org.jspecify.annotations.Nullable;

import static com.google.common.base.Verify.verify;
import static io.qfc.format.schema.DataType.Primitive.DATE;
import static io.qfc.format.schema.DataType.Primitive.FLOAT32;
import static io.qfc.format.schema.DataType.Primitive.FLOAT64;
import static io.qfc.format.schema.DataType.Primitive.INT64;

/// Columns made from TPC-H's `lineitem`, each of which exercises one encoding.
public enum KernelColumn
{
    PACKED_INT("bitpacked", DATE),
    PACKED_LONG("bitpacked", INT64),
    PACKED_SCALED("bitpacked", INT64),
    DELTA("delta", INT64),
    RUN_LENGTH("run_length", INT64),
    DICTIONARY_LONG("dictionary", INT64),
    DICTIONARY_TEXT("dictionary", DataType.Utf8.UNBOUNDED),
    ALP_FLOAT("alp", FLOAT32),
    ALP_DOUBLE("alp", FLOAT64),
    HALVES("halves", new DataType.Decimal(38, 2)),
    NULLABLE("nullable", INT64),
    FSST("fsst", DataType.Utf8.UNBOUNDED);

    static final int ROWS = 65_536;
    static final int BATCH_ROWS = 8192;
    private static final int TEXT_POOL_BYTES = 8 << 20;

    private final String encoding;
    @SuppressWarnings("ImmutableEnumChecker")
    private final DataType type;

    KernelColumn(String encoding, DataType type)
    {
        this.encoding = encoding;
        this.type = type;
    }

    DataType type()
    {
        return type;
    }

    FlatArray generate()
    {
        Distributions distributions = Distributions.getDefaultDistributions();
        LineItemGenerator items = new LineItemGenerator(1, 1, 1, distributions, () -> new TextPool(TEXT_POOL_BYTES, distributions));
        return ColumnArrays.of(type.physicalType(), Streams.stream(items).limit(ROWS).<@Nullable Scalar>map(this::value).toList());
    }

    private @Nullable Scalar value(LineItem item)
    {
        return switch (this) {
            case PACKED_INT -> Scalar.of(item.shipDate());
            case PACKED_LONG -> Scalar.of(item.extendedPriceInCents());
            case PACKED_SCALED -> Scalar.of(item.quantity() * 100);
            case DELTA -> Scalar.of(item.orderKey() * 8 + item.lineNumber());
            case RUN_LENGTH -> Scalar.of(Long.reverse(item.orderKey() / 64));
            case DICTIONARY_LONG -> Scalar.of(Long.reverse(item.quantity()) + item.quantity());
            case DICTIONARY_TEXT -> Scalar.of(Slices.utf8Slice(item.shipMode()));
            case ALP_FLOAT -> Scalar.of(Float.floatToRawIntBits(item.partKey() / 100f));
            case ALP_DOUBLE -> Scalar.of(Double.doubleToRawLongBits(item.extendedPrice()));
            case HALVES -> new Scalar.Wide(0, item.extendedPriceInCents());
            case NULLABLE -> item.returnFlag().equals("R") ? null : Scalar.of(item.extendedPriceInCents());
            case FSST -> Scalar.of(Slices.utf8Slice(item.comment()));
        };
    }

    /// Encodes the values, and fails if another encoding than this column's is chosen.
    Slice encode(ArrayEncoder encoder, FlatArray values)
    {
        Slice bytes = encoder.encode(type, values);
        String cascade = open(bytes).describe();
        verify(cascade.startsWith(encoding), "%s was encoded as %s", this, cascade);
        return bytes;
    }

    EncodedArray open(Slice bytes)
    {
        return EncodingRegistry.standard().open(type, ROWS, bytes);
    }

    /// Filters a chunk batch by batch, on its encoded form or after decoding, and counts the rows that pass.
    int countMatches(Slice bytes, ValuePredicate predicate, boolean decodeFirst)
    {
        EncodedArray stored = open(bytes);
        int count = 0;
        for (int offset = 0; offset < ROWS; offset += BATCH_ROWS) {
            RowMask mask = RowMask.all(BATCH_ROWS);
            if (decodeFirst) {
                predicate.refine(stored.decode(offset, BATCH_ROWS), mask);
            }
            else {
                stored.refine(predicate, offset, mask);
            }
            count += mask.count();
        }
        return count;
    }
}
