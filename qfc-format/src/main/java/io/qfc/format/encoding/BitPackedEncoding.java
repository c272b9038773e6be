package io.qfc.format.encoding;

import io.qfc.format.bytes.ByteReader;
import io.qfc.format.encoding.packing.Lanes;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;

import java.util.Optional;

import static io.qfc.format.bytes.CorruptDataException.corrupt;
import static io.qfc.format.encoding.packing.Lanes.BLOCK_VALUES;

/// Frame of reference with bit-packing, in blocks of 1,024 rows. A value is `base + scale * step`, where
/// the step is the block's reference plus the packed number, unless the row is one of the block's exceptions.
///
/// ```text
/// svar base | uvar scale | uvar exceptionBytes
/// for each block: uvar width | uvar reference | uvar exceptionCount
/// for each block: stripes | u16 exceptionRows[exceptionCount], ascending | steps, of exceptionBytes each
/// ```
final class BitPackedEncoding
        extends StandardEncoding
{
    BitPackedEncoding()
    {
        super(EncodingId.BITPACKED);
    }

    @Override
    public boolean supports(DataType type)
    {
        return isInteger(type);
    }

    @Override
    public EncodedArray open(StoredArray stored)
    {
        ByteReader body = stored.body();
        Lanes lanes = lanes(stored.type());
        long base = body.readSignedVarint();
        long scale = body.readVarint();
        if (scale == 0) {
            throw corrupt("bit-packed values have a scale of zero");
        }
        int exceptionBytes = body.readCount("the size of an exception", Long.BYTES);
        PackedBlock.Header[] headers = new PackedBlock.Header[Math.ceilDiv(stored.length(), BLOCK_VALUES)];
        for (int block = 0; block < headers.length; block++) {
            headers[block] = PackedBlock.Header.read(body, lanes, Math.min(BLOCK_VALUES, stored.length() - block * BLOCK_VALUES));
        }
        PackedBlock[] blocks = new PackedBlock[headers.length];
        for (int block = 0; block < blocks.length; block++) {
            blocks[block] = PackedBlock.read(body, lanes, headers[block], exceptionBytes);
        }
        return new BitPackedIntegers(stored.type(), stored.length(), base, scale, blocks);
    }

    @Override
    public Optional<Proposal> propose(EncodingInput input)
    {
        if (!input.isCompressible() || input.hasNulls()) {
            return Optional.empty();
        }
        return Optional.of(new BitPacker(lanes(input.type()), input.integers(), input.style() == Style.BYTE_ALIGNED).propose());
    }

    private static Lanes lanes(DataType type)
    {
        return type.physicalType() == PhysicalType.LONG ? Lanes.LONG : Lanes.INT;
    }
}
