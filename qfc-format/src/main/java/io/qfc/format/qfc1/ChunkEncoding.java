package io.qfc.format.qfc1;

import static io.qfc.format.bytes.CorruptDataException.corrupt;

/// How a chunk stores its non-null values.
enum ChunkEncoding
{
    PLAIN(0),
    DICTIONARY(1),
    RUN_LENGTH(2);

    private final int tag;

    ChunkEncoding(int tag)
    {
        this.tag = tag;
    }

    static ChunkEncoding fromTag(int tag)
    {
        for (ChunkEncoding encoding : values()) {
            if (encoding.tag == tag) {
                return encoding;
            }
        }
        throw corrupt("unknown encoding tag %s", tag);
    }

    /// The choice that queryforge makes. Null counts as one more value, both in stretches of equal rows and among the different values.
    static ChunkEncoding choose(int rows, int stretches, int differentValues)
    {
        if (rows < 16) {
            return PLAIN;
        }
        if (rows >= 4L * stretches) {
            return RUN_LENGTH;
        }
        return 2L * differentValues <= rows ? DICTIONARY : PLAIN;
    }

    int tag()
    {
        return tag;
    }
}
