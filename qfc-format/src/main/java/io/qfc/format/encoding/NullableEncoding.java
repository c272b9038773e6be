package io.qfc.format.encoding;

import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.encoding.fsst.SymbolTable;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;

import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/// Scalars of which some are null: `validity | uvar valueCount | array values[valueCount]`.
/// There is a value either for every row, arbitrary where the row is null, or only for the rows that are not.
final class NullableEncoding
        extends StandardEncoding
{
    /// Leaving out the nulls costs a pass over the decoded values.
    private static final double SPREAD_NANOS_PER_ROW = 0.7;
    /// The least that decoding a string outside a dictionary costs.
    private static final double TEXT_NANOS_PER_ROW = 2;

    NullableEncoding()
    {
        super(EncodingId.NULLABLE);
    }

    @Override
    public boolean supports(DataType type)
    {
        return isScalar(type);
    }

    @Override
    public EncodedArray open(StoredArray stored)
    {
        Validity validity = Validity.open(stored);
        int valueCount = stored.body().readCount("the number of non-null values", stored.length());
        return new NullableValues(stored.type(), stored.length(), validity, stored.openChild(stored.type(), valueCount));
    }

    @Override
    public Optional<Proposal> propose(EncodingInput input)
    {
        boolean text = input.type().physicalType() == PhysicalType.BINARY;
        if (!input.array().mayHaveNulls() || (text && !input.couldWin(input.estimateTextBytes() / SymbolTable.SLOT_BYTES, TEXT_NANOS_PER_ROW * input.length())) || !input.hasNulls()) {
            return Optional.empty();
        }
        FlatArray values = input.values();
        RowMask present = RowMask.all(values.length());
        present.retain(values.validity());
        // A null among numbers takes a full slot, so many nulls are left out. One among strings takes only a length.
        boolean omitNulls = present.isEmpty() || values.nullCount() > values.length() / (text ? 2 : 8);
        FlatArray child = omitNulls ? values.withValidity(null).take(present.toRows()) : fillNulls(values, present);
        return Optional.of(Validity.plan(input)
                .then(Proposal.ofVarint(child.length(), omitNulls ? SPREAD_NANOS_PER_ROW * values.length() : 0))
                .then(input.planChild(input.type(), child, text ? Set.of(EncodingId.DICTIONARY) : Set.of())));
    }

    /// Gives null rows the values that cost least: the empty string, or a neighbour's number.
    private static FlatArray fillNulls(FlatArray values, RowMask present)
    {
        if (values instanceof BinaryArray text) {
            boolean empty = IntStream.range(0, text.length()).allMatch(row -> present.contains(row) || text.valueLength(row) == 0);
            return empty ? text.withValidity(null) : NullableValues.spread(text.withValidity(null).take(present.toRows()), present.words(), text.length());
        }
        int[] rows = new int[values.length()];
        int source = present.next(0);
        for (int row = 0; row < rows.length; row++) {
            source = present.contains(row) ? row : source;
            rows[row] = source;
        }
        return values.withValidity(null).take(rows);
    }
}
