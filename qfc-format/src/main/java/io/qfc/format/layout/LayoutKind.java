package io.qfc.format.layout;

import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Member;

import java.util.Optional;

/// One way to arrange rows: it gives meaning to the [Layout] nodes that carry its id.
/// Implementations are stateless.
public interface LayoutKind
{
    /// Ids below this one belong to the format; libraries take theirs from here up.
    int FIRST_EXTENSION_ID = 1024;

    /// Permanent, since files store it.
    int id();

    String name();

    /// Checks the node and makes a reader for it, without reading a segment.
    LayoutReader open(Layout layout, DataType type, ReadContext context);

    /// For a node that holds structs, a layout of one member alone, if it can be read alone.
    default Optional<Layout> member(Layout layout, int member, LayoutRegistry registry)
    {
        return Optional.empty();
    }

    /// The role and the type of a child.
    default Member describeChild(Layout layout, DataType type, int child)
    {
        return Member.of("data", type);
    }
}
