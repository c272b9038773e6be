package io.qfc.format.container;

import io.airlift.slice.Slice;

import java.util.Arrays;
import java.util.Optional;

import static io.airlift.slice.Slices.utf8Slice;

public enum FormatVersion
{
    /// The format of the queryforge engine: flat tables of four types, without checksums.
    V1(1),
    V2(2);

    private final int number;

    FormatVersion(int number)
    {
        this.number = number;
    }

    public int number()
    {
        return number;
    }

    /// The four bytes at both ends of a file.
    public Slice magic()
    {
        return utf8Slice("QFC" + number);
    }

    public static Optional<FormatVersion> of(int number)
    {
        return Arrays.stream(values()).filter(version -> version.number == number).findFirst();
    }
}
