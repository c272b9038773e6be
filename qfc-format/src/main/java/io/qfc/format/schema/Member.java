package io.qfc.format.schema;

import java.util.Optional;

import static java.util.Objects.requireNonNull;

/// A named part of a nested type. It is always plain: summary state cannot be nested.
///
/// @param name empty for an anonymous member
public record Member(String name, DataType type, boolean nullable, Optional<String> table)
{
    public Member
    {
        requireNonNull(name, "name is null");
        requireNonNull(type, "type is null");
        requireNonNull(table, "table is null");
    }

    /// A nullable member without a qualifier.
    public static Member of(String name, DataType type)
    {
        return new Member(name, type, true, Optional.empty());
    }
}
