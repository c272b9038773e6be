package io.qfc.plugin.metadata.property;

import io.qfc.format.container.FormatVersion;
import io.qfc.format.schema.DataType;
import io.qfc.metastore.definition.DefinitionBuilder;
import io.qfc.metastore.definition.PartitionField;
import io.qfc.metastore.definition.PartitionValues;
import io.qfc.metastore.definition.Rollup;
import io.qfc.metastore.definition.SqlTypeNames;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.plugin.rollup.BoundMeasure;
import io.trino.spi.TrinoException;
import io.trino.spi.session.PropertyMetadata;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

import static io.trino.spi.StandardErrorCode.INVALID_TABLE_PROPERTY;
import static java.util.stream.Collectors.joining;

/// `rollups`, whose entries are in [RollupSyntax].
final class RollupsProperty
        implements TableProperty
{
    private static final int MAX_ROLLUPS = 16;
    private static final int MAX_TEXT_LENGTH = 4096;

    private final PropertyMetadata<?> metadata = ListProperty.textArray(RollupSyntax.PROPERTY, "Aggregates by keys that each data file stores, and that queries use unasked");

    @Override
    public PropertyMetadata<?> metadata()
    {
        return metadata;
    }

    @Override
    public void set(DefinitionBuilder builder, Optional<Object> value)
    {
        List<String> texts = ListProperty.texts(RollupSyntax.PROPERTY, value);
        if (texts.size() > MAX_ROLLUPS || texts.stream().anyMatch(text -> text.length() > MAX_TEXT_LENGTH)) {
            throw new TrinoException(INVALID_TABLE_PROPERTY, "rollups may have up to %s entries, of up to %s characters each".formatted(MAX_ROLLUPS, MAX_TEXT_LENGTH));
        }
        TableDefinition table = builder.build();
        Set<Rollup> rollups = new LinkedHashSet<>();
        for (String text : texts) {
            Rollup rollup = RollupSyntax.parse(table.columns(), text);
            checkKeys(table, text, rollup.keys());
            checkMeasures(table, text, rollup.measures());
            if (!rollups.add(rollup)) {
                throw new TrinoException(INVALID_TABLE_PROPERTY, "rollups repeats '%s'".formatted(text));
            }
        }
        Rollup.declare(builder, List.copyOf(rollups));
    }

    private static void checkKeys(TableDefinition table, String text, List<PartitionField> keys)
    {
        Set<Integer> sources = new HashSet<>();
        for (PartitionField key : keys) {
            DataType type = table.fileSchema().field(key.sourceId()).type();
            if (!PartitionValues.supports(key.transform(), type)) {
                throw RollupSyntax.invalid(PartitionSyntax.print(table, key), "cannot be a key: the type is " + SqlTypeNames.sqlName(type));
            }
            if (!sources.add(key.sourceId())) {
                throw RollupSyntax.invalid(text, "has two keys of column '%s'. Keep the finer one".formatted(table.fieldName(key.sourceId())));
            }
        }
    }

    private static void checkMeasures(TableDefinition table, String text, List<Rollup.Measure> measures)
    {
        Set<Rollup.Measure> seen = new HashSet<>();
        for (Rollup.Measure measure : measures) {
            if (BoundMeasure.bind(measure, table, table.fileSchema()).isEmpty()) {
                String types = measure.arguments().stream().map(id -> SqlTypeNames.sqlName(table.fileSchema().field(id).type())).collect(joining(", "));
                throw RollupSyntax.invalid(RollupSyntax.print(table, measure), "cannot be a measure: a scan has no aggregate %s of (%s)".formatted(measure.function(), types));
            }
            if (!seen.add(measure)) {
                throw RollupSyntax.invalid(text, "repeats " + RollupSyntax.print(table, measure));
            }
        }
    }

    @Override
    public Optional<Object> get(TableDefinition table)
    {
        List<String> texts = Rollup.declaredBy(table).stream().map(rollup -> RollupSyntax.print(table, rollup)).toList();
        return texts.isEmpty() ? Optional.empty() : Optional.of(texts);
    }

    @Override
    public void check(TableDefinition table)
    {
        if (FileProperties.formatVersion(table) == FormatVersion.V1 && !Rollup.declaredBy(table).isEmpty()) {
            throw new TrinoException(INVALID_TABLE_PROPERTY, "format_version 1 has no rollups");
        }
    }
}
