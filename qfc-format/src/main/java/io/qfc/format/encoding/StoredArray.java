package io.qfc.format.encoding;

import io.qfc.format.bytes.ByteReader;
import io.qfc.format.schema.DataType;

import static io.qfc.format.bytes.CorruptDataException.corrupt;

/// An array being opened: what its [Encoding] is told, and how it opens its children.
public final class StoredArray
{
    /// How many arrays may lie above one, counted from the nearest root, list element or struct member.
    static final int MAX_DEPTH = 8;

    private final EncodingRegistry registry;
    private final SlotBudget budget;
    private final ByteReader body;
    private final DataType type;
    private final int length;
    private final int depth;

    private StoredArray(EncodingRegistry registry, SlotBudget budget, ByteReader body, DataType type, int length, int depth)
    {
        this.registry = registry;
        this.budget = budget;
        this.body = body;
        this.type = type;
        this.length = length;
        this.depth = depth;
    }

    static EncodedArray openRoot(EncodingRegistry registry, DataType type, int length, ByteReader bytes)
    {
        return new StoredArray(registry, new SlotBudget(), bytes, type, length, 0).openNested(type, length);
    }

    public DataType type()
    {
        return type;
    }

    public int length()
    {
        return length;
    }

    /// A cursor at the next unread byte of the body.
    public ByteReader body()
    {
        return body;
    }

    /// Opens the array at the cursor, as planned by [EncodingInput#planChild].
    public EncodedArray openChild(DataType childType, int childLength)
    {
        if (depth == MAX_DEPTH) {
            throw corrupt("encodings are cascaded more than %s deep", MAX_DEPTH);
        }
        new SlotBudget().charge(childType, childLength);
        return open(childType, childLength, depth + 1);
    }

    /// Opens a child of integers, none of them null.
    EncodedIntegers openIntegers(DataType childType, int childLength)
    {
        EncodedArray child = openChild(childType, childLength);
        return child instanceof EncodedIntegers integers ? integers : new DecodedIntegers(childType, child);
    }

    /// Opens a list's elements or a struct's member.
    EncodedArray openNested(DataType nestedType, int nestedLength)
    {
        budget.charge(nestedType, nestedLength);
        return open(nestedType, nestedLength, 0);
    }

    private EncodedArray open(DataType arrayType, int arrayLength, int arrayDepth)
    {
        Encoding encoding = registry.get(body.readVarint());
        if (!encoding.supports(arrayType)) {
            throw corrupt("encoding %s cannot hold %s", encoding.name(), arrayType);
        }
        return encoding.open(new StoredArray(registry, budget, body, arrayType, arrayLength, arrayDepth));
    }
}
