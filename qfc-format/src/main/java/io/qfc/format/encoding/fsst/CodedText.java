package io.qfc.format.encoding.fsst;

/// Strings as codes: those of row `i` are from `offsets[i]` up to `offsets[i + 1]`.
public final class CodedText
{
    private final int[] codes;
    private final int[] offsets;

    CodedText(int[] codes, int[] offsets)
    {
        this.codes = codes;
        this.offsets = offsets;
    }

    public int[] codes()
    {
        return codes;
    }

    public int[] offsets()
    {
        return offsets;
    }
}
