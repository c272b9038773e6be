package io.qfc.plugin.metadata.property;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.fuzz.FuzzTarget;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Field;
import io.qfc.format.schema.Member;
import io.qfc.metastore.definition.DefinitionBuilder;
import io.qfc.metastore.definition.Rollup;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.plugin.rollup.BoundRollup;
import io.trino.spi.TrinoException;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

import static com.google.common.base.Preconditions.checkState;
import static io.trino.spi.StandardErrorCode.INVALID_TABLE_PROPERTY;

/// The text of a rollup. What is accepted must come back from the stored form as text that declares the same.
public record RollupTextTarget(String name)
        implements FuzzTarget
{
    private static final TableDefinition TABLE = TableDefinition.builder()
            .addColumn(Field.of("at", new DataType.Timestamp(3, true)))
            .addColumn(Field.of("n", DataType.Primitive.INT32))
            .addColumn(Field.of("by", DataType.Utf8.UNBOUNDED))
            .addColumn(Field.of("a \"b\", (c)", DataType.Primitive.FLOAT64))
            .addColumn(Field.of("r", new DataType.Struct(List.of(Member.of("x", DataType.Primitive.DATE)))))
            .build();

    @Override
    public List<Slice> seeds()
    {
        return Stream.of(
                        "count(*), sum(n), approx_distinct(\"by\") BY day(at), truncate(n, 10)",
                        "COUNT(DISTINCT n), max_by(at, \"a \"\"b\"\", (c)\")",
                        "BY bucket(\"by\", 4), month(\"r.x\")")
                .map(Slices::utf8Slice)
                .toList();
    }

    @Override
    public boolean accepts(Slice input)
    {
        TableDefinition table;
        try {
            table = declare(List.of(input.toStringUtf8()));
        }
        catch (TrinoException e) {
            checkState(e.getErrorCode().equals(INVALID_TABLE_PROPERTY.toErrorCode()), "the error does not blame the property: %s", e);
            return false;
        }
        Object shown = new RollupsProperty().get(table).orElseThrow();
        checkState(Rollup.declaredBy(declare(shown)).equals(Rollup.declaredBy(table)), "%s declares something else", shown);
        checkState(BoundRollup.declaredBy(table).size() == 1, "%s cannot be computed", shown);
        return true;
    }

    private static TableDefinition declare(Object texts)
    {
        DefinitionBuilder builder = TABLE.toBuilder();
        new RollupsProperty().set(builder, Optional.of(texts));
        return builder.build();
    }
}
