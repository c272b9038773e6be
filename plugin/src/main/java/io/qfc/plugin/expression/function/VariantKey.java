package io.qfc.plugin.expression.function;

import io.airlift.slice.Slice;
import io.airlift.slice.SliceOutput;
import io.trino.spi.variant.Variant;

import java.math.BigDecimal;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.type.Timestamps.NANOSECONDS_PER_MICROSECOND;

/// The part of an [EqualityKey] for a `variant`. Equal variants may have different forms: numbers are equal by their exact
/// values whatever their types, timestamps whatever their precisions, and objects whatever the ids of their fields' names.
final class VariantKey
{
    /// Values of different kinds are never equal. Keys are not stored, so the order is free to change.
    private enum Kind
    {
        NULL,
        FALSE,
        TRUE,
        NUMBER,
        DATE,
        TIME,
        INSTANT,
        LOCAL_TIMESTAMP,
        BINARY,
        STRING,
        UUID,
        ARRAY,
        OBJECT,
    }

    private final SliceOutput output;
    private boolean hasNaN;

    private VariantKey(SliceOutput output)
    {
        this.output = output;
    }

    /// Appends the bytes of a value, and returns false if it equals nothing.
    static boolean write(Variant value, SliceOutput output)
    {
        VariantKey key = new VariantKey(output);
        key.writeValue(value);
        return !key.hasNaN;
    }

    private void writeValue(Variant value)
    {
        switch (value.basicType()) {
            case PRIMITIVE -> writePrimitive(value);
            case SHORT_STRING -> writeBytes(Kind.STRING, value.getString());
            case ARRAY -> {
                writeLong(Kind.ARRAY, value.getArrayLength());
                value.arrayElements().forEachOrdered(this::writeValue);
            }
            case OBJECT -> {
                // The encoding keeps an object's fields in the order of their names.
                writeLong(Kind.OBJECT, value.getObjectFieldCount());
                value.objectFieldNames().forEachOrdered(name -> writeBytes(Kind.STRING, name));
                value.objectValues().forEachOrdered(this::writeValue);
            }
        }
    }

    private void writePrimitive(Variant value)
    {
        switch (value.primitiveType()) {
            case NULL -> writeKind(Kind.NULL);
            case BOOLEAN_FALSE -> writeKind(Kind.FALSE);
            case BOOLEAN_TRUE -> writeKind(Kind.TRUE);
            case INT8 -> writeNumber(BigDecimal.valueOf(value.getByte()));
            case INT16 -> writeNumber(BigDecimal.valueOf(value.getShort()));
            case INT32 -> writeNumber(BigDecimal.valueOf(value.getInt()));
            case INT64 -> writeNumber(BigDecimal.valueOf(value.getLong()));
            case DECIMAL4, DECIMAL8, DECIMAL16 -> writeNumber(value.getDecimal());
            case FLOAT -> writeFloatingPoint(value.getFloat());
            case DOUBLE -> writeFloatingPoint(value.getDouble());
            case DATE -> writeLong(Kind.DATE, value.getDate());
            case TIME_NTZ_MICROS -> writeLong(Kind.TIME, value.getTimeMicros());
            case TIMESTAMP_UTC_MICROS -> writeTimestamp(Kind.INSTANT, value.getTimestampMicros(), 0);
            case TIMESTAMP_NTZ_MICROS -> writeTimestamp(Kind.LOCAL_TIMESTAMP, value.getTimestampMicros(), 0);
            case TIMESTAMP_UTC_NANOS -> writeNanos(Kind.INSTANT, value.getTimestampNanos());
            case TIMESTAMP_NTZ_NANOS -> writeNanos(Kind.LOCAL_TIMESTAMP, value.getTimestampNanos());
            case BINARY -> writeBytes(Kind.BINARY, value.getBinary());
            case STRING -> writeBytes(Kind.STRING, value.getString());
            case UUID -> writeBytes(Kind.UUID, value.getUuidSlice());
        }
    }

    private void writeFloatingPoint(double number)
    {
        hasNaN |= Double.isNaN(number);
        if (Double.isFinite(number)) {
            writeNumber(new BigDecimal(number));
        }
        else {
            writeBytes(Kind.NUMBER, utf8Slice(Double.toString(number)));
        }
    }

    private void writeNumber(BigDecimal number)
    {
        writeBytes(Kind.NUMBER, utf8Slice(number.stripTrailingZeros().toString()));
    }

    private void writeNanos(Kind kind, long nanos)
    {
        writeTimestamp(kind, Math.floorDiv(nanos, NANOSECONDS_PER_MICROSECOND), Math.floorMod(nanos, NANOSECONDS_PER_MICROSECOND));
    }

    private void writeTimestamp(Kind kind, long micros, int nanosOfMicro)
    {
        writeLong(kind, micros);
        output.writeInt(nanosOfMicro);
    }

    private void writeBytes(Kind kind, Slice bytes)
    {
        writeLong(kind, bytes.length());
        output.writeBytes(bytes);
    }

    private void writeLong(Kind kind, long value)
    {
        writeKind(kind);
        output.writeLong(value);
    }

    private void writeKind(Kind kind)
    {
        output.writeByte(kind.ordinal());
    }
}
