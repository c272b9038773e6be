package io.qfc.format.schema;

/// The shape that values take in memory, whatever they mean.
public enum PhysicalType
{
    BYTE,
    SHORT,
    INT,
    LONG,
    /// Two longs, high and low.
    WIDE,
    BINARY,
    /// Lists, and maps as lists of key and value structs.
    LIST,
    STRUCT,
}
