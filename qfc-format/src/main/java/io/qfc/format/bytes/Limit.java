package io.qfc.format.bytes;

/// What a file may hold. Writers and readers check the same limits, readers before they allocate.
public enum Limit
{
    COLUMNS("columns", 16_384),
    NESTING_DEPTH("levels of nesting", 64),
    VALUE_BYTES("bytes in one value", 64 << 20),
    CHUNK_ROWS("rows in one chunk", 1 << 24),
    CHUNK_BYTES("bytes in one chunk", 128 << 20),
    FOOTER_BYTES("bytes of footer", 64 << 20),
    /// Row groups times columns. A version 1 footer cannot be parsed in part, so all are held in memory.
    VERSION_1_CHUNKS("chunks in one version 1 file", 1 << 18);

    private final String unit;
    private final int maximum;

    Limit(String unit, int maximum)
    {
        this.unit = unit;
        this.maximum = maximum;
    }

    public int maximum()
    {
        return maximum;
    }

    /// Returns `amount`, which is read as unsigned, if it is within the limit.
    public int check(long amount)
    {
        if (Long.compareUnsigned(amount, maximum) > 0) {
            throw new LimitExceededException("%s %s is past the limit of %s".formatted(Long.toUnsignedString(amount), unit, maximum), null);
        }
        return (int) amount;
    }
}
