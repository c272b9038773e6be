package io.qfc.plugin.foreign.text;

import com.fasterxml.jackson.databind.JsonNode;
import io.qfc.plugin.foreign.value.BadValueException;
import io.qfc.plugin.foreign.value.JsonValues;
import io.qfc.plugin.foreign.value.TypeChooser;
import io.qfc.plugin.foreign.value.ValueProfile;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import org.jspecify.annotations.Nullable;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

import static java.util.Objects.requireNonNullElseGet;

/// What a sample shows of one column, or of something nested in one.
final class ColumnSample
{
    /// An object with more keys than this is more likely a map, whose keys no sample shows in full.
    private static final int MAX_MEMBERS = 100;

    private final ValueProfile scalars;
    private final Map<String, ColumnSample> members = new LinkedHashMap<>();
    private @Nullable ColumnSample elements;
    private boolean anyObject;
    private boolean irregular;

    ColumnSample(ValueProfile scalars)
    {
        this.scalars = scalars;
    }

    ValueProfile scalars()
    {
        return scalars;
    }

    void add(JsonNode value)
    {
        if (value.isArray()) {
            ColumnSample sample = requireNonNullElseGet(elements, ColumnSample::nested);
            elements = sample;
            value.forEach(sample::add);
        }
        else if (value.isObject()) {
            anyObject = true;
            addMembers(value);
        }
        else if (value.isTextual()) {
            scalars.addString(value.asText());
        }
        else if (!value.isNull()) {
            scalars.addLiteral(value.asText());
        }
    }

    private void addMembers(JsonNode object)
    {
        if (!irregular && !tryAddMembers(object)) {
            irregular = true;
            members.clear();
        }
    }

    /// False if the keys cannot be the fields of a row.
    private boolean tryAddMembers(JsonNode object)
    {
        if (object.size() > MAX_MEMBERS) {
            return false;
        }
        try {
            JsonValues.members(object).forEach((name, member) -> members.computeIfAbsent(name, _ -> nested()).add(member));
            return members.size() <= MAX_MEMBERS && fieldCount() <= TextErrors.MAX_COLUMNS;
        }
        catch (BadValueException _) {
            return false;
        }
    }

    /// At every depth.
    private int fieldCount()
    {
        int count = elements == null ? 0 : elements.fieldCount();
        for (ColumnSample member : members.values()) {
            count += 1 + member.fieldCount();
        }
        return count;
    }

    private static ColumnSample nested()
    {
        return new ColumnSample(ValueProfile.standard());
    }

    /// Empty if all values are scalars.
    ///
    /// @param json the type for values that have no one shape
    Optional<Type> nestedType(Type json)
    {
        if (!anyObject && elements == null) {
            return Optional.empty();
        }
        if (!scalars.isEmpty() || irregular || (anyObject && (elements != null || members.isEmpty()))) {
            return Optional.of(json);
        }
        if (elements != null) {
            return Optional.of(new ArrayType(elements.type(json)));
        }
        return Optional.of(RowType.from(members.entrySet().stream().map(member -> RowType.field(member.getKey(), member.getValue().type(json))).toList()));
    }

    private Type type(Type json)
    {
        return nestedType(json).orElseGet(() -> TypeChooser.standardType(scalars));
    }
}
