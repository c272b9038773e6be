package io.qfc.plugin.plan;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import io.qfc.metastore.definition.TableDefinition;
import org.jspecify.annotations.Nullable;

import static io.airlift.slice.Slices.utf8Slice;
import static java.util.Objects.requireNonNull;

/// Lets a [TableDefinition] travel in a handle, as one JSON string.
public final class SerializedDefinition
{
    private final TableDefinition definition;

    public SerializedDefinition(TableDefinition definition)
    {
        this.definition = requireNonNull(definition, "definition is null");
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static SerializedDefinition fromJson(String json)
    {
        return new SerializedDefinition(TableDefinition.fromBytes(utf8Slice(json)));
    }

    @JsonValue
    public String toJson()
    {
        return definition.toBytes().toStringUtf8();
    }

    public TableDefinition definition()
    {
        return definition;
    }

    @Override
    public boolean equals(@Nullable Object other)
    {
        return other instanceof SerializedDefinition that && definition.equals(that.definition);
    }

    @Override
    public int hashCode()
    {
        return definition.hashCode();
    }
}
