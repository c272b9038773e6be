package io.qfc.format.expression;

import com.google.common.collect.ImmutableList;
import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.Scalar;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

import static java.nio.charset.StandardCharsets.UTF_8;

/// SQL's LIKE or NOT LIKE, on UTF-8 text. Null passes neither.
public final class LikePattern
        implements ValuePredicate
{
    /// With fewer of the rows selected than one in this many, they are matched one by one.
    private static final int SPARSE_RATIO = 8;

    /// The pieces between the `%`s. The first and the last are anchored, and may be empty.
    private final List<LikePiece> pieces;
    private final boolean negated;
    /// The longest literal that may occur anywhere in a match; empty if there is none.
    private final byte[] floatingLiteral;
    /// The strings that start with the pattern's first literal.
    private final ValueSet prefixed;

    private LikePattern(List<LikePiece> pieces, boolean negated)
    {
        this.pieces = ImmutableList.copyOf(pieces);
        this.negated = negated;
        this.floatingLiteral = pieces.subList(1, Math.max(1, pieces.size() - 1)).stream()
                .flatMap(piece -> piece.literals().stream())
                .max(Comparator.comparingInt(literal -> literal.length))
                .orElseGet(() -> new byte[0]);
        this.prefixed = ValueSet.of(DataType.Utf8.UNBOUNDED, startingWith(pieces.getFirst().literals().getFirst()));
    }

    /// Empty if an escape character is followed by anything but `%`, `_` or itself.
    public static Optional<LikePattern> compile(String pattern, Optional<Character> escape, boolean negated)
    {
        List<LikePiece> pieces = new ArrayList<>();
        List<byte[]> literals = new ArrayList<>();
        StringBuilder literal = new StringBuilder();
        boolean escaped = false;
        for (int i = 0; i < pattern.length(); i++) {
            char character = pattern.charAt(i);
            boolean isEscape = escape.equals(Optional.of(character));
            boolean isWildcard = character == '%' || character == '_';
            if (escaped && !isEscape && !isWildcard) {
                return Optional.empty();
            }
            if (escaped || (!isEscape && !isWildcard)) {
                literal.append(character);
            }
            else if (!isEscape) {
                literals.add(literal.toString().getBytes(UTF_8));
                literal.setLength(0);
                if (character == '%') {
                    LikePiece piece = new LikePiece(literals);
                    if (pieces.isEmpty() || !piece.isEmpty()) {
                        pieces.add(piece);
                    }
                    literals.clear();
                }
            }
            escaped = isEscape && !escaped;
        }
        literals.add(literal.toString().getBytes(UTF_8));
        pieces.add(new LikePiece(literals));
        return escaped ? Optional.empty() : Optional.of(new LikePattern(pieces, negated));
    }

    private static ValueRange startingWith(byte[] prefix)
    {
        if (prefix.length == 0) {
            return ValueRange.ALL;
        }
        // No byte of UTF-8 is 0xFF, so the last can be raised
        byte[] next = prefix.clone();
        next[next.length - 1]++;
        return new ValueRange(Scalar.of(Slices.wrappedBuffer(prefix)), true, Scalar.of(Slices.wrappedBuffer(next)), false);
    }

    public boolean isNegated()
    {
        return negated;
    }

    /// The bytes with which every match starts, negated or not.
    public Slice prefix()
    {
        return Slices.wrappedBuffer(pieces.getFirst().literals().getFirst());
    }

    /// Whether the text matches the pattern, negated or not.
    public boolean matches(byte[] text, int from, int to)
    {
        int start = pieces.getFirst().matchFrom(text, from, to);
        if (start < 0 || pieces.size() == 1) {
            return start == to;
        }
        int end = pieces.getLast().matchTo(text, start, to);
        for (int piece = 1; piece < pieces.size() - 1 && start >= 0 && end >= 0; piece++) {
            start = pieces.get(piece).find(text, start, end);
        }
        return start >= 0 && end >= 0;
    }

    @Override
    public void refineFlat(FlatArray values, RowMask mask)
    {
        mask.retain(values.validity());
        byte[] text = ((BinaryArray) values).data();
        int[] offsets = ((BinaryArray) values).offsets();
        RowMask matching = mask.copy();
        if (floatingLiteral.length > 0 && mask.count() > mask.length() / SPARSE_RATIO) {
            matching.retain(rowsContaining(floatingLiteral, text, offsets, mask.length()));
        }
        matching.retainIf(row -> matches(text, offsets[row], offsets[row + 1]));
        if (negated) {
            mask.removeAll(matching);
        }
        else {
            mask.retain(matching.words());
        }
    }

    /// Searches all rows as one text. The rows in which a hit starts include all that hold `literal`.
    private static long[] rowsContaining(byte[] literal, byte[] text, int[] offsets, int rowCount)
    {
        long[] rows = new long[Bitmaps.wordCount(rowCount)];
        int row = 0;
        int hit = ByteSearch.indexOf(text, offsets[0], offsets[rowCount], literal);
        while (hit >= 0) {
            while (offsets[row + 1] <= hit) {
                row++;
            }
            Bitmaps.set(rows, row);
            hit = ByteSearch.indexOf(text, offsets[row + 1], offsets[rowCount], literal);
        }
        return rows;
    }

    @Override
    public Verdict judge(ColumnStatistics statistics)
    {
        Verdict byPrefix = prefixed.judge(statistics);
        boolean prefixSuffices = pieces.size() == 2 && pieces.getFirst().literals().size() == 1 && pieces.getLast().isEmpty();
        boolean mayMatch = byPrefix != Verdict.NONE;
        boolean mayDiffer = !statistics.isAllNull() && !(prefixSuffices && byPrefix == Verdict.ALL);
        return Verdict.of(negated ? mayDiffer : mayMatch, statistics.mayHaveNulls() || (negated ? mayMatch : mayDiffer));
    }
}
