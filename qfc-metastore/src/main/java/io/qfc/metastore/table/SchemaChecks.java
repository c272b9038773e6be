package io.qfc.metastore.table;

import com.google.common.collect.Lists;
import io.qfc.format.schema.DataType;
import io.qfc.metastore.definition.Column;
import io.qfc.metastore.definition.FieldIds;
import io.qfc.metastore.definition.FileSchema;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.definition.Widening;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.manifest.DataFile;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/// Holds the rule that every file of a table can be read under its definition.
final class SchemaChecks
{
    private SchemaChecks() {}

    /// Checks that the rows of `snapshot` can be read under `later`.
    static void checkEvolution(Snapshot snapshot, TableDefinition later)
    {
        TableDefinition earlier = snapshot.definition();
        if (later.nextFieldId() < earlier.nextFieldId()) {
            throw new MetastoreException.Invalid("The new definition does not derive from the table's");
        }
        for (Column column : later.columns()) {
            Column before = earlier.findColumn(column.id()).orElse(null);
            if (before == null && column.id() < earlier.nextFieldId()) {
                throw new MetastoreException.Invalid("Column '%s' would reuse the id of a dropped field", column.name());
            }
            boolean mayHaveNulls = before == null ? column.initialDefault().isEmpty() : before.field().nullable();
            if (!column.field().nullable() && mayHaveNulls && snapshot.rowCount() > 0) {
                throw new MetastoreException.Invalid("Column '%s' cannot be NOT NULL, since existing rows have no value for it", column.name());
            }
        }
        findMismatch(earlier.fileSchema(), later).ifPresent(column -> {
            throw new MetastoreException.Invalid("Existing rows cannot be read with the new type of column '%s'", column.name());
        });
    }

    static void checkFiles(List<DataFile> files, TableDefinition definition)
    {
        findUnreadable(files, definition).ifPresent(column -> {
            throw new MetastoreException.Invalid("A new file does not fit column '%s' of the table", column.name());
        });
        Set<String> names = new HashSet<>();
        for (DataFile file : files) {
            if (!names.add(file.name()) || file.deletionVector().isPresent()) {
                throw new MetastoreException.Invalid("File %s is not new", file.name());
            }
        }
    }

    /// A column that one of the files holds in an incompatible type, or lacks although it must have a value.
    static Optional<Column> findUnreadable(List<DataFile> files, TableDefinition definition)
    {
        return files.stream()
                .map(DataFile::schema)
                .distinct()
                .filter(schema -> !schema.equals(definition.fileSchema()))
                .flatMap(schema -> findMismatch(schema, definition).or(() -> findMissing(schema, definition)).stream())
                .findFirst();
    }

    private static Optional<Column> findMissing(FileSchema schema, TableDefinition definition)
    {
        return definition.columns().stream()
                .filter(column -> !column.field().nullable() && column.initialDefault().isEmpty() && schema.find(column.id()).isEmpty())
                .findFirst();
    }

    private static Optional<Column> findMismatch(FileSchema schema, TableDefinition definition)
    {
        return definition.columns().stream()
                .filter(column -> schema.find(column.id()).filter(stored -> !isReadable(stored.ids(), stored.type(), column.ids(), column.storageType())).isPresent())
                .findFirst();
    }

    private static boolean isReadable(FieldIds storedIds, DataType stored, FieldIds ids, DataType type)
    {
        if (stored.children().isEmpty() || stored.getClass() != type.getClass()) {
            return Widening.isAllowed(stored, type);
        }
        List<Integer> storedChildren = Lists.transform(storedIds.children(), FieldIds::id);
        return IntStream.range(0, ids.children().size()).allMatch(child -> {
            int match = storedChildren.indexOf(ids.children().get(child).id());
            return match < 0 || isReadable(storedIds.children().get(match), stored.children().get(match), ids.children().get(child), type.children().get(child));
        });
    }
}
