package io.qfc.format.compute.sort;

import io.airlift.slice.Slice;
import io.qfc.format.schema.DataType;

import java.util.Comparator;

/// Supplies the order of opaque types, whose bytes the format cannot interpret.
@FunctionalInterface
public interface OpaqueOrders
{
    OpaqueOrders NONE = type -> {
        throw new IllegalArgumentException(type + " has no order");
    };

    /// The ascending order of the type's stored bytes.
    Comparator<Slice> of(DataType.Opaque type);
}
