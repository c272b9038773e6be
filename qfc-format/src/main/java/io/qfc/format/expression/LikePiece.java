package io.qfc.format.expression;

import com.google.common.collect.ImmutableList;

import java.util.List;

/// The part of a LIKE pattern between two `%`: literals, with one `_` between each and the next.
/// It matches a fixed number of characters of UTF-8 text. Its methods return -1 for no match.
final class LikePiece
{
    private final List<byte[]> literals;

    /// @param literals at least one; any may be empty
    LikePiece(List<byte[]> literals)
    {
        this.literals = ImmutableList.copyOf(literals);
    }

    List<byte[]> literals()
    {
        return literals;
    }

    boolean isEmpty()
    {
        return literals.size() == 1 && literals.getFirst().length == 0;
    }

    /// The end of a match that starts at `from`.
    int matchFrom(byte[] text, int from, int to)
    {
        int position = from;
        for (int i = 0; i < literals.size(); i++) {
            if (i > 0) {
                if (position == to) {
                    return -1;
                }
                position = nextCharacter(text, position, to);
            }
            if (!ByteSearch.isAt(text, position, to, literals.get(i))) {
                return -1;
            }
            position += literals.get(i).length;
        }
        return position;
    }

    /// The start of a match that ends at `to`.
    int matchTo(byte[] text, int from, int to)
    {
        int position = to;
        for (int i = literals.size() - 1; i >= 0; i--) {
            position -= literals.get(i).length;
            if (position < (i > 0 ? from + 1 : from) || !ByteSearch.isAt(text, position, to, literals.get(i))) {
                return -1;
            }
            if (i > 0) {
                do {
                    position--;
                }
                while (position > from && isContinuation(text[position]));
            }
        }
        return position;
    }

    /// The end of the first match within `[from, to)`.
    int find(byte[] text, int from, int to)
    {
        byte[] first = literals.getFirst();
        for (int start = from; start < to; start = nextCharacter(text, start, to)) {
            if (first.length > 0) {
                start = ByteSearch.indexOf(text, start, to, first);
                if (start < 0) {
                    return -1;
                }
            }
            int end = literals.size() == 1 ? start + first.length : matchFrom(text, start, to);
            if (end >= 0) {
                return end;
            }
        }
        return -1;
    }

    private static int nextCharacter(byte[] text, int position, int to)
    {
        int next = position + 1;
        while (next < to && isContinuation(text[next])) {
            next++;
        }
        return next;
    }

    private static boolean isContinuation(byte value)
    {
        return (value & 0xC0) == 0x80;
    }
}
