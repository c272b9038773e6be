package io.qfc.format.summary;

import io.airlift.slice.XxHash64;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import org.jspecify.annotations.Nullable;

import static com.google.common.base.Preconditions.checkArgument;

/// Turns items into the 64-bit keys that a sketch works on, and holds it to one seed and one [ItemType].
///
/// ```
/// keys := u8 itemType (0 until there is an item) | u64 seed
/// ```
final class ItemKeys
{
    private long seed;
    private @Nullable ItemType itemType;

    ItemKeys(long seed)
    {
        this.seed = seed;
    }

    /// The key of an item that is being added.
    long admit(Item item)
    {
        long key = keyOf(item);
        itemType = item.type();
        return key;
    }

    long keyOf(Item item)
    {
        checkItemType(item.type());
        return XxHash64.hash(seed, item.hash());
    }

    void merge(ItemKeys other)
    {
        checkArgument(seed == other.seed, "states with hash seeds %s and %s cannot be combined", seed, other.seed);
        if (other.itemType != null) {
            checkItemType(other.itemType);
            itemType = other.itemType;
        }
    }

    long seed()
    {
        return seed;
    }

    private void checkItemType(ItemType type)
    {
        checkArgument(itemType == null || itemType == type, "state built from %s items cannot be used with %s items", itemType, type);
    }

    void write(ByteWriter output)
    {
        output.writeByte(itemType == null ? 0 : itemType.id());
        output.writeLong(seed);
    }

    void read(ByteReader input)
    {
        int id = input.readUnsignedByte();
        itemType = id == 0 ? null : ItemType.fromId(id);
        seed = input.readLong();
    }
}
