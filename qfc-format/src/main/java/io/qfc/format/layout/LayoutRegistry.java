package io.qfc.format.layout;

import com.google.common.collect.ImmutableMap;
import io.qfc.format.bytes.UnsupportedFormatException;

import java.util.Map;
import java.util.Optional;

import static com.google.common.base.Preconditions.checkArgument;

/// The layout kinds that a reader knows, by id. Immutable.
public final class LayoutRegistry
{
    private static final LayoutRegistry STANDARD = new LayoutRegistry(Map.of())
            .with(FlatLayout.KIND)
            .with(ChunkedLayout.KIND)
            .with(StructLayout.STRUCT)
            .with(StructLayout.FLAT_STRUCT)
            .with(DictionaryLayout.KIND)
            .with(ZonedLayout.KIND)
            .with(BloomLayout.KIND);

    private final Map<Integer, LayoutKind> kinds;

    private LayoutRegistry(Map<Integer, LayoutKind> kinds)
    {
        this.kinds = kinds;
    }

    public static LayoutRegistry standard()
    {
        return STANDARD;
    }

    public LayoutRegistry with(LayoutKind kind)
    {
        checkArgument(!kinds.containsKey(kind.id()), "layout id %s is taken", kind.id());
        return new LayoutRegistry(ImmutableMap.<Integer, LayoutKind>builder().putAll(kinds).put(kind.id(), kind).buildOrThrow());
    }

    /// A registry whose readers pass over bloom filters.
    public LayoutRegistry ignoringBloomFilters()
    {
        return new LayoutRegistry(ImmutableMap.<Integer, LayoutKind>builder().putAll(kinds).put(BloomLayout.IGNORED.id(), BloomLayout.IGNORED).buildKeepingLast());
    }

    public LayoutKind kindOf(Layout layout)
    {
        LayoutKind kind = kinds.get(layout.kind());
        if (kind == null) {
            throw UnsupportedFormatException.unknown("layout", layout.kind());
        }
        return kind;
    }

    /// See [LayoutKind#member].
    public Optional<Layout> member(Layout layout, int member)
    {
        return kindOf(layout).member(layout, member, this);
    }
}
