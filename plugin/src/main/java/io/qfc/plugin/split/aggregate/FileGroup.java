package io.qfc.plugin.split.aggregate;

import io.qfc.format.compute.aggregate.Aggregation;
import io.qfc.plugin.plan.AggregationInput;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// Files whose rows must be aggregated in one split, because they may share groups. Some are to be read, and statistics answer for the others.
final class FileGroup
{
    /// Described only when splits are made, and not for an estimate.
    private final List<Supplier<AggregationInput>> files = new ArrayList<>();
    private final List<InputStatistics> statistics = new ArrayList<>();
    private InputSize filesSize = InputSize.ZERO;

    InputSize size()
    {
        return filesSize.plus(new InputSize(statistics.size(), 0));
    }

    /// The number of inputs that a split has to list.
    int inputCount()
    {
        return files.size() + statistics.size();
    }

    void addFile(Supplier<AggregationInput> file, InputSize size)
    {
        files.add(file);
        filesSize = filesSize.plus(size);
    }

    /// Adds statistics that answer the aggregation, merging them into the last set if they still do together.
    void addStatistics(InputStatistics more, Aggregation aggregation)
    {
        if (!statistics.isEmpty()) {
            InputStatistics merged = statistics.getLast().merge(aggregation.inputTypes(), more);
            if (merged.answer(aggregation)) {
                statistics.set(statistics.size() - 1, merged);
                return;
            }
        }
        statistics.add(more);
    }

    void addAll(FileGroup other)
    {
        files.addAll(other.files);
        statistics.addAll(other.statistics);
        filesSize = filesSize.plus(other.filesSize);
    }

    Stream<AggregationInput> inputs()
    {
        return Stream.concat(files.stream().map(Supplier::get), statistics.stream().map(InputStatistics::toInput));
    }
}
