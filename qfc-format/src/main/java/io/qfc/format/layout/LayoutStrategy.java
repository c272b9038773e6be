package io.qfc.format.layout;

import io.qfc.format.schema.DataType;

/// Decides the layout tree of a file, or of a part of one.
@FunctionalInterface
public interface LayoutStrategy
{
    LayoutWriter open(DataType type, WriteContext context);
}
