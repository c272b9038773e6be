package io.qfc.format.layout;

import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Member;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

import static io.qfc.format.bytes.CorruptDataException.corrupt;

/// Children of one type, laid end to end.
public final class ChunkedLayout
        implements LayoutKind
{
    public static final ChunkedLayout KIND = new ChunkedLayout();

    private ChunkedLayout() {}

    /// The chunks in order; a single chunk stands for itself.
    static Layout of(List<Layout> chunks)
    {
        return chunks.size() == 1 ? chunks.getFirst() : Layout.of(KIND, chunks.stream().mapToLong(Layout::rowCount).sum(), chunks);
    }

    @Override
    public int id()
    {
        return 2;
    }

    @Override
    public String name()
    {
        return "chunked";
    }

    @Override
    public LayoutReader open(Layout layout, DataType type, ReadContext context)
    {
        return new ChunkedReader(chunks(layout), type, context);
    }

    /// The children that have rows.
    public static List<Layout> chunks(Layout layout)
    {
        List<Layout> chunks = new ArrayList<>(layout.children().size());
        long remaining = layout.rowCount();
        for (Layout chunk : layout.children()) {
            if (chunk.rowCount() > 0 && remaining >= 0) {
                chunks.add(chunk);
                remaining -= chunk.rowCount();
            }
        }
        if (remaining != 0) {
            throw corrupt("the chunks of a layout do not add up to its %s rows", layout.rowCount());
        }
        return chunks;
    }

    @Override
    public Optional<Layout> member(Layout layout, int member, LayoutRegistry registry)
    {
        List<Layout> members = new ArrayList<>();
        for (Layout chunk : chunks(layout)) {
            Optional<Layout> part = registry.member(chunk, member);
            if (part.isEmpty()) {
                return Optional.empty();
            }
            members.add(part.orElseThrow());
        }
        return Optional.of(of(members));
    }

    @Override
    public Member describeChild(Layout layout, DataType type, int child)
    {
        return Member.of("chunk " + child, type);
    }
}
