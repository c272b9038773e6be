package io.qfc.plugin.aggregate;

import io.qfc.metastore.manifest.DataFile;

import java.util.ArrayList;
import java.util.List;

/// Some of an aggregation's input: files to read, and statistics that stand in for others.
final class Portion
{
    private final List<DataFile> files = new ArrayList<>();
    private final List<InputStatistics> standIns = new ArrayList<>();
    private long fileRows;
    private long work;

    List<DataFile> files()
    {
        return files;
    }

    List<InputStatistics> standIns()
    {
        return standIns;
    }

    /// The rows to be aggregated, with each set of statistics counting as one.
    long rows()
    {
        return fileRows + standIns.size();
    }

    /// What reading the files costs, in rows of one narrow column.
    long work()
    {
        return work;
    }

    void add(DataFile file, long fileWork)
    {
        files.add(file);
        work += fileWork;
        fileRows += file.liveRowCount();
    }

    /// Adds statistics that answer the aggregation, joining them to the last set if they still do together.
    void add(InputStatistics statistics, CompiledGrouping grouping)
    {
        if (!standIns.isEmpty()) {
            InputStatistics joined = standIns.getLast().merge(grouping.aggregation().inputTypes(), statistics);
            if (grouping.isAnsweredBy(joined)) {
                standIns.set(standIns.size() - 1, joined);
                return;
            }
        }
        standIns.add(statistics);
    }

    void addAll(Portion other)
    {
        files.addAll(other.files);
        fileRows += other.fileRows;
        work += other.work;
        standIns.addAll(other.standIns);
    }
}
