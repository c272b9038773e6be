package io.qfc.format.encoding;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import io.airlift.slice.Slice;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.Limit;
import io.qfc.format.bytes.UnsupportedFormatException;
import io.qfc.format.schema.DataType;

import java.util.List;
import java.util.Map;

import static com.google.common.base.Preconditions.checkArgument;

/// The encodings that a reader knows and a writer may choose from. Immutable.
public final class EncodingRegistry
{
    /// Those that are quick to judge or likely to win come first, so that the later ones can decline early.
    private static final EncodingRegistry STANDARD = new EncodingRegistry(List.of(
            new ConstantEncoding(),
            new ListEncoding(),
            new StructEncoding(),
            new BitPackedEncoding(),
            new AlpEncoding(),
            new RunLengthEncoding(),
            new DeltaEncoding(),
            new HalvesEncoding(),
            new DictionaryEncoding(),
            new NullableEncoding(),
            new FsstEncoding(),
            new PlainEncoding()));

    private final List<Encoding> encodings;
    private final Map<Long, Encoding> byId;

    private EncodingRegistry(List<Encoding> encodings)
    {
        this.encodings = encodings;
        this.byId = Maps.uniqueIndex(encodings, encoding -> (long) encoding.id());
    }

    public static EncodingRegistry standard()
    {
        return STANDARD;
    }

    /// This registry and one more encoding, whose id is at least [Encoding#FIRST_EXTENSION_ID].
    public EncodingRegistry with(Encoding encoding)
    {
        checkArgument(encoding.id() >= Encoding.FIRST_EXTENSION_ID, "encoding id %s is reserved; extensions start at %s", encoding.id(), Encoding.FIRST_EXTENSION_ID);
        checkArgument(!byId.containsKey((long) encoding.id()), "encoding id %s is already registered", encoding.id());
        return new EncodingRegistry(ImmutableList.<Encoding>builder().addAll(encodings).add(encoding).build());
    }

    /// Opens what [ArrayEncoder#encode] wrote for `length` rows of `type`. The result keeps `bytes`.
    public EncodedArray open(DataType type, int length, Slice bytes)
    {
        ByteReader reader = new ByteReader(bytes);
        EncodedArray array = StoredArray.openRoot(this, type, Limit.CHUNK_ROWS.check(length), reader);
        reader.expectEnd("an encoded array");
        return array;
    }

    List<Encoding> encodings()
    {
        return encodings;
    }

    Encoding get(long id)
    {
        Encoding encoding = byId.get(id);
        if (encoding == null) {
            throw UnsupportedFormatException.unknown("encoding", Long.toUnsignedString(id));
        }
        return encoding;
    }
}
