package io.qfc.format.encoding;

import java.util.Arrays;
import java.util.Locale;

import static java.util.stream.Collectors.joining;

/// The permanent ids of the format's own encodings.
enum EncodingId
{
    PLAIN(1),
    CONSTANT(2),
    NULLABLE(3),
    LIST(4),
    STRUCT(5),
    BITPACKED(6),
    RUN_LENGTH(7),
    DELTA(8),
    DICTIONARY(9),
    ALP(10),
    FSST(11),
    HALVES(12);

    private final int value;

    EncodingId(int value)
    {
        this.value = value;
    }

    int value()
    {
        return value;
    }

    String describe(EncodedArray... children)
    {
        String name = name().toLowerCase(Locale.ROOT);
        return children.length == 0 ? name : Arrays.stream(children).map(EncodedArray::describe).collect(joining(", ", name + "(", ")"));
    }
}
