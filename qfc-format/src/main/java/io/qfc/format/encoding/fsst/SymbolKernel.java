package io.qfc.format.encoding.fsst;

import jdk.incubator.vector.ByteVector;

import static io.qfc.format.encoding.fsst.SymbolTable.SLOT_BYTES;

/// The vector twin of [SymbolTable#expandScalar]: one load and one store for each code.
final class SymbolKernel
{
    /// A load waits for the addresses of earlier stores, so the loads of several codes come before their stores.
    private static final int STRIDE = 4;

    private static final int LENGTH = SLOT_BYTES - 1;

    private SymbolKernel() {}

    /// Expands the codes of whole strides, and returns their number.
    static int expand(byte[] slots, int[] codes, int from, int count, byte[] text, int[] positions)
    {
        int whole = count - count % STRIDE;
        int position = positions[0];
        for (int i = 0; i < whole; i += STRIDE) {
            int slot0 = codes[from + i] * SLOT_BYTES;
            int slot1 = codes[from + i + 1] * SLOT_BYTES;
            int slot2 = codes[from + i + 2] * SLOT_BYTES;
            int slot3 = codes[from + i + 3] * SLOT_BYTES;
            ByteVector symbol0 = ByteVector.fromArray(ByteVector.SPECIES_128, slots, slot0);
            ByteVector symbol1 = ByteVector.fromArray(ByteVector.SPECIES_128, slots, slot1);
            ByteVector symbol2 = ByteVector.fromArray(ByteVector.SPECIES_128, slots, slot2);
            ByteVector symbol3 = ByteVector.fromArray(ByteVector.SPECIES_128, slots, slot3);
            int end0 = position + slots[slot0 + LENGTH];
            int end1 = end0 + slots[slot1 + LENGTH];
            int end2 = end1 + slots[slot2 + LENGTH];
            int end3 = end2 + slots[slot3 + LENGTH];
            symbol0.intoArray(text, position);
            symbol1.intoArray(text, end0);
            symbol2.intoArray(text, end1);
            symbol3.intoArray(text, end2);
            positions[i + 1] = end0;
            positions[i + 2] = end1;
            positions[i + 3] = end2;
            positions[i + 4] = end3;
            position = end3;
        }
        return whole;
    }
}
