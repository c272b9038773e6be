package io.qfc.format.encoding;

import io.airlift.slice.Slice;
import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.IntArray;
import io.qfc.format.bytes.CorruptDataException;
import io.qfc.format.bytes.Limit;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;

import java.util.Optional;
import java.util.Set;

/// Byte strings as codes for frequent substrings, so that each string can be read alone:
/// `uvar textBytes | blob symbolTable | extents of the rows' codes | int32 array codes`.
final class FsstEncoding
        extends StandardEncoding
{
    /// Less text does not repay a table or the time to train one.
    private static final int MIN_TEXT_BYTES = 2048;
    private static final int MAX_SYMBOL_BYTES = 15;
    private static final double NANOS_PER_CODE = 1;
    private static final Set<EncodingId> UNSUITABLE_FOR_CODES = Set.of(EncodingId.DICTIONARY, EncodingId.DELTA, EncodingId.RUN_LENGTH);

    FsstEncoding()
    {
        super(EncodingId.FSST);
    }

    @Override
    public boolean supports(DataType type)
    {
        return type.physicalType() == PhysicalType.BINARY;
    }

    @Override
    public EncodedArray open(StoredArray stored)
    {
        int textBytes = Limit.CHUNK_BYTES.check(stored.body().readVarint());
        Slice table = stored.body().readBlob();
        Extents extents = Extents.open(stored);
        if (textBytes < extents.total() || textBytes > (long) MAX_SYMBOL_BYTES * extents.total()) {
            throw CorruptDataException.corrupt("%s codes cannot stand for %s bytes", extents.total(), textBytes);
        }
        return new FsstText(textBytes, table, extents, stored.openIntegers(DataType.Primitive.INT32, extents.total()));
    }

    @Override
    public Optional<Proposal> propose(EncodingInput input)
    {
        double estimate = input.estimateTextBytes();
        double fewestCodes = Math.max(estimate / MAX_SYMBOL_BYTES, Math.min(estimate, input.length()));
        if (estimate < MIN_TEXT_BYTES || !input.mayCascade() || !input.couldWin(fewestCodes, NANOS_PER_CODE * fewestCodes) || input.hasNulls()) {
            return Optional.empty();
        }
        BinaryArray text = (BinaryArray) input.values();
        int textBytes = text.offsets()[text.length()] - text.offsets()[0];
        // At worst there is a code for each byte, and the codes must fit an array.
        if (textBytes < MIN_TEXT_BYTES || textBytes > Limit.CHUNK_ROWS.maximum()) {
            return Optional.empty();
        }
        TrainedSymbolTable trained = input.hints().get(TrainedSymbolTable.class, TrainedSymbolTable::new);
        return trained.code(text, input.goal().cost(0, NANOS_PER_CODE)).map(coded -> Proposal.ofVarint(textBytes, NANOS_PER_CODE * coded.codes().length)
                .then(Proposal.ofVarint(trained.table().length(), 0))
                .then(Proposal.of(trained.table(), 0))
                .then(Extents.plan(input, coded.offsets()))
                .then(input.planChild(DataType.Primitive.INT32, new IntArray(coded.codes(), null), UNSUITABLE_FOR_CODES)));
    }
}
