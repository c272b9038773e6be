package io.qfc.format.encoding.fsst;

import jdk.incubator.vector.ByteVector;

import static io.qfc.format.encoding.fsst.SymbolTable.SLOT_BYTES;

/// The vector twin of [SymbolTable#expandScalar]: one load and one store for each code.
final class SymbolKernel
{
    /// A load waits for the addresses of earlier stores, so the loads of several codes come before their stores.
    private static final int STRIDE = 4;

    private SymbolKernel() {}

    /// Expands the codes of whole strides, and returns their number.
    static int expand(byte[] slots, int[] codes, int from, int count, int[] positions, byte[] text)
    {
        int whole = count - count % STRIDE;
        for (int i = 0; i < whole; i += STRIDE) {
            ByteVector symbol0 = load(slots, codes[from + i]);
            ByteVector symbol1 = load(slots, codes[from + i + 1]);
            ByteVector symbol2 = load(slots, codes[from + i + 2]);
            ByteVector symbol3 = load(slots, codes[from + i + 3]);
            int position0 = positions[i];
            int position1 = positions[i + 1];
            int position2 = positions[i + 2];
            int position3 = positions[i + 3];
            symbol0.intoArray(text, position0);
            symbol1.intoArray(text, position1);
            symbol2.intoArray(text, position2);
            symbol3.intoArray(text, position3);
        }
        return whole;
    }

    private static ByteVector load(byte[] slots, int code)
    {
        return ByteVector.fromArray(ByteVector.SPECIES_128, slots, code * SLOT_BYTES);
    }
}
