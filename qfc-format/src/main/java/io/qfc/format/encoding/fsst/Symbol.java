package io.qfc.format.encoding.fsst;

/// Up to 15 bytes, first byte lowest, with zeros after the last. Symbols are ordered as their bytes are.
record Symbol(long head, long tail, int length)
        implements Comparable<Symbol>
{
    static final int MAX_LENGTH = 15;

    static Symbol ofByte(int value)
    {
        return new Symbol(value, 0, 1);
    }

    int byteAt(int index)
    {
        return (int) bytesFrom(index) & 0xFF;
    }

    /// The eight bytes from `index` on, if it is zero or at least eight; otherwise those left in the head.
    long bytesFrom(int index)
    {
        return (index < Long.BYTES ? head : tail) >>> (index * Byte.SIZE);
    }

    Symbol prefix(int count)
    {
        long partial = ~(-1L << (count * Byte.SIZE));
        return count < Long.BYTES ? new Symbol(head & partial, 0, count) : new Symbol(head, tail & partial, count);
    }

    /// This symbol followed by `next`, which must fit.
    Symbol concat(Symbol next)
    {
        int shift = length * Byte.SIZE;
        Symbol joined = length < Long.BYTES
                ? new Symbol(head | next.head << shift, next.head >>> -shift | next.tail << shift, 0)
                : new Symbol(head, tail | next.head << shift, 0);
        return joined.prefix(length + next.length);
    }

    int sharedLength(Symbol other)
    {
        int equalBits = head != other.head ? Long.numberOfTrailingZeros(head ^ other.head) : Long.SIZE + Long.numberOfTrailingZeros(tail ^ other.tail);
        return Math.min(equalBits / Byte.SIZE, Math.min(length, other.length));
    }

    @Override
    public int compareTo(Symbol other)
    {
        int shared = sharedLength(other);
        return shared == length || shared == other.length ? length - other.length : byteAt(shared) - other.byteAt(shared);
    }
}
