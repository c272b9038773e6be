package io.qfc.plugin.split.aggregate;

import io.qfc.format.compute.aggregate.Aggregation;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.plugin.plan.AggregationInput;
import io.qfc.plugin.read.SnapshotScan;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// Files whose rows must be aggregated in one split, because they may share groups. Some are to be read, and statistics answer for the others.
final class FileGroup
{
    private final List<DataFile> files = new ArrayList<>();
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

    void addFile(DataFile file, long work)
    {
        files.add(file);
        filesSize = filesSize.plus(new InputSize(file.liveRowCount(), work));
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

    Stream<AggregationInput> inputs(SnapshotScan scan)
    {
        return Stream.concat(
                files.stream().map(file -> new AggregationInput.Scan(scan.describe(file))),
                statistics.stream().map(InputStatistics::toInput));
    }
}
