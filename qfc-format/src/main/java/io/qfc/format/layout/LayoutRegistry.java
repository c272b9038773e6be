package io.qfc.format.layout;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import io.qfc.format.bytes.UnsupportedFormatException;

import java.util.List;
import java.util.Map;
import java.util.Optional;

import static com.google.common.base.Preconditions.checkArgument;

/// The layout kinds that a reader knows, by id. Immutable.
public final class LayoutRegistry
{
    private static final LayoutRegistry STANDARD = new LayoutRegistry(Maps.uniqueIndex(
            List.of(FlatLayout.KIND, ChunkedLayout.KIND, StructLayout.STRUCT, StructLayout.FLAT_STRUCT, DictionaryLayout.KIND, ZonedLayout.KIND, BloomLayout.KIND),
            LayoutKind::id));

    private final Map<Integer, LayoutKind> kinds;

    private LayoutRegistry(Map<Integer, LayoutKind> kinds)
    {
        this.kinds = kinds;
    }

    public static LayoutRegistry standard()
    {
        return STANDARD;
    }

    /// This registry and one more kind, whose id is at least [LayoutKind#FIRST_EXTENSION_ID].
    public LayoutRegistry with(LayoutKind kind)
    {
        checkArgument(kind.id() >= LayoutKind.FIRST_EXTENSION_ID, "layout id %s is reserved; extensions start at %s", kind.id(), LayoutKind.FIRST_EXTENSION_ID);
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
