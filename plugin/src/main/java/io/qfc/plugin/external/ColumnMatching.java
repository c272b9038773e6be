package io.qfc.plugin.external;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Field;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.schema.Member;
import io.qfc.format.schema.Schema;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.metastore.definition.Column;
import io.qfc.metastore.definition.DefinitionBuilder;
import io.qfc.metastore.definition.FieldIds;
import io.qfc.metastore.definition.FileSchema;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.definition.Widening;
import io.qfc.plugin.foreign.value.ForeignColumn;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.type.TypeMapping;
import io.trino.spi.TrinoException;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static io.qfc.plugin.foreign.value.ForeignColumn.sqlName;
import static io.trino.spi.StandardErrorCode.COLUMN_NOT_FOUND;
import static io.trino.spi.StandardErrorCode.CONSTRAINT_VIOLATION;
import static io.trino.spi.StandardErrorCode.DUPLICATE_COLUMN_NAME;
import static io.trino.spi.StandardErrorCode.MISSING_COLUMN_NAME;
import static io.trino.spi.StandardErrorCode.TYPE_MISMATCH;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

/// Matches the columns of outside files with those of a table: by name, whatever their case and order.
final class ColumnMatching
{
    private ColumnMatching() {}

    /// Refuses a file whose columns SQL could not tell apart.
    static void checkNames(String file, Schema schema)
    {
        List<Integer> unnamed = IntStream.range(0, schema.size()).filter(column -> schema.field(column).name().isEmpty()).mapToObj(column -> column + 1).toList();
        if (!unnamed.isEmpty() || schema.size() == 0) {
            throw new TrinoException(MISSING_COLUMN_NAME, schema.size() == 0 ? file + " has no columns" : "%s has columns with an empty name, at positions %s".formatted(file, unnamed));
        }
        Stream<String> names = schema.fields().stream().map(Field::name);
        List<String> collisions = Multimaps.index(names.iterator(), ForeignColumn::sqlName).asMap().values().stream()
                .filter(same -> same.size() > 1)
                .map(same -> same.stream().collect(joining("' and '", "'", "'")))
                .toList();
        if (!collisions.isEmpty()) {
            throw new TrinoException(DUPLICATE_COLUMN_NAME, "%s has columns whose names collide, since SQL ignores case: %s".formatted(file, String.join("; ", collisions)));
        }
        for (Field field : schema.fields()) {
            if (Set.of(QfcColumnHandle.PATH.name(), QfcColumnHandle.ROW_ID.name()).contains(sqlName(field.name()))) {
                throw new TrinoException(DUPLICATE_COLUMN_NAME, "%s has a column '%s', whose name is taken by a hidden column".formatted(file, field.name()));
            }
        }
    }

    /// The columns of the files that `table` lacks, in order of first appearance, each of the widest type that a file gives it.
    /// All may be null, since another file may lack them, and version 1 does not enforce what it declares.
    static List<Field> unlisted(List<ExternalFile> files, List<Column> table)
    {
        Set<String> listed = table.stream().map(column -> sqlName(column.name())).collect(toImmutableSet());
        Map<String, Field> columns = new LinkedHashMap<>();
        for (ExternalFile file : files) {
            for (Field field : file.schema().fields()) {
                String name = sqlName(field.name());
                if (!listed.contains(name)) {
                    columns.merge(name, Field.of(name, field.type()), (earlier, later) -> !fits(later, earlier) && fits(earlier, later) ? later : earlier);
                }
            }
        }
        return List.copyOf(columns.values());
    }

    /// A table of just the files' columns.
    static TableDefinition define(List<ExternalFile> files)
    {
        DefinitionBuilder table = TableDefinition.builder();
        unlisted(files, List.of()).forEach(table::addColumn);
        return table.build();
    }

    /// The table's ids for the file's fields. Refuses a file that would lose a column or break a constraint.
    static FileSchema match(ExternalFile file, TableDefinition table)
    {
        Map<String, Column> missing = new LinkedHashMap<>(Maps.uniqueIndex(table.columns(), column -> sqlName(column.name())));
        List<FileSchema.FileColumn> matched = new ArrayList<>();
        for (Field field : file.schema().fields()) {
            Column column = missing.remove(sqlName(field.name()));
            if (column == null) {
                List<String> unlisted = Lists.transform(unlisted(List.of(file), table.columns()), Field::name);
                throw new TrinoException(COLUMN_NOT_FOUND, "%s has columns that the table lacks: %s. Add them, or set the table property closed to false".formatted(file.location(), unlisted));
            }
            FieldIds ids = match(field, column.field(), column.ids()).orElseThrow(() -> new TrinoException(
                    TYPE_MISMATCH,
                    "%s has column '%s' of type %s, which cannot be read as %s"
                            .formatted(file.location(), field.name(), TypeMapping.sqlName(field.type()), TypeMapping.sqlName(column.field().type()))));
            ColumnStatistics statistics = requireNonNull(file.statistics().get(FieldPath.of(matched.size())));
            if (!column.field().nullable() && statistics.mayHaveNulls()) {
                String claim = statistics.nullCount().exactValue().isPresent() ? "has" : "may have";
                throw new TrinoException(CONSTRAINT_VIOLATION, "%s %s nulls in column '%s', which is NOT NULL".formatted(file.location(), claim, field.name()));
            }
            matched.add(new FileSchema.FileColumn(ids, field.storageType()));
        }
        for (Column column : missing.values()) {
            if (!column.field().nullable() && column.initialDefault().isEmpty()) {
                throw new TrinoException(CONSTRAINT_VIOLATION, "%s lacks column '%s', which is NOT NULL".formatted(file.location(), column.name()));
            }
        }
        return new FileSchema(matched);
    }

    private static boolean fits(Field stored, Field wanted)
    {
        return match(stored, wanted, FieldIds.assign(wanted.storageType(), () -> FieldIds.UNMAPPED)).isPresent();
    }

    /// The ids of a stored field, if it can be read as the `wanted` one, which has `ids`.
    private static Optional<FieldIds> match(Field stored, Field wanted, FieldIds ids)
    {
        boolean plain = stored.plainType().isPresent() && wanted.plainType().isPresent();
        return plain || stored.type().equals(wanted.type()) ? match(stored.storageType(), wanted.storageType(), ids) : Optional.empty();
    }

    private static Optional<FieldIds> match(DataType stored, DataType wanted, FieldIds ids)
    {
        if (stored.children().isEmpty() || stored.getClass() != wanted.getClass()) {
            return Widening.isAllowed(stored, wanted) ? Optional.of(ids) : Optional.empty();
        }
        List<FieldIds> children = new ArrayList<>();
        Set<Integer> taken = new HashSet<>();
        for (DataType child : stored.children()) {
            int position = counterpart(stored, children.size(), wanted);
            Optional<FieldIds> childIds = position >= 0 && taken.add(position) ? match(child, wanted.children().get(position), ids.children().get(position)) : Optional.empty();
            if (childIds.isEmpty()) {
                return Optional.empty();
            }
            children.add(childIds.orElseThrow());
        }
        return Optional.of(new FieldIds(ids.id(), children));
    }

    /// The position in `wanted` of a child of `stored`, or -1. Members go by name, and by position where that is no help.
    private static int counterpart(DataType stored, int child, DataType wanted)
    {
        if (!(stored instanceof DataType.Struct(List<Member> members) && wanted instanceof DataType.Struct(List<Member> candidates))) {
            return child;
        }
        List<String> names = Lists.transform(candidates, member -> sqlName(member.name()));
        String name = sqlName(members.get(child).name());
        return child < names.size() && names.get(child).equals(name) ? child : names.indexOf(name);
    }
}
