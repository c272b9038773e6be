package io.qfc.metastore.manifest;

import com.google.common.collect.Comparators;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.schema.DataType;
import io.qfc.metastore.definition.TableDefinition;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/// Orders the files of a commit by partition, then by the least value of the leading sort key or the time index, then by age.
final class FileClustering
{
    private FileClustering() {}

    static List<DataFile> sort(List<DataFile> files, TableDefinition definition)
    {
        if (files.size() < 2) {
            return files;
        }
        List<DataType> types = new ArrayList<>();
        definition.partitioning().forEach(field -> types.add(field.resultType(definition.fileSchema().field(field.sourceId()).type())));
        OptionalInt leading = definition.sortOrder().isEmpty() ? definition.timeIndex() : OptionalInt.of(definition.sortOrder().getFirst().fieldId());
        leading.ifPresent(fieldId -> types.add(definition.fileSchema().field(fieldId).type()));

        Comparator<Keyed> order = (_, _) -> 0;
        for (int index = 0; index < types.size(); index++) {
            int position = index;
            ValueOrder values = ValueOrder.of(types.get(index)).orElse(null);
            if (values != null) {
                order = order.thenComparing(keyed -> keyed.key().get(position), Comparators.<Scalar>emptiesFirst(values::compare));
            }
        }
        return files.stream()
                .map(file -> new Keyed(file, key(file, definition, leading)))
                .sorted(order.thenComparing(keyed -> keyed.file().name()))
                .map(Keyed::file)
                .toList();
    }

    private static List<Optional<Scalar>> key(DataFile file, TableDefinition definition, OptionalInt leading)
    {
        List<Optional<Scalar>> key = new ArrayList<>(file.partitionValues(definition).orElseGet(() -> Collections.nCopies(definition.partitioning().size(), Optional.empty())));
        leading.ifPresent(fieldId -> key.add(file.statistics(definition, fieldId).min().boundValue()));
        return key;
    }

    private record Keyed(DataFile file, List<Optional<Scalar>> key) {}
}
