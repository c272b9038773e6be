package io.qfc.plugin.aggregate;

import io.qfc.metastore.manifest.DataFile;

import java.util.ArrayList;
import java.util.List;

/// Some of an aggregation's input: files to read, and summaries that stand in for others.
final class Portion
{
    private final List<DataFile> files = new ArrayList<>();
    private final List<Summary> summaries = new ArrayList<>();
    private long fileRows;
    private long work;

    List<DataFile> files()
    {
        return files;
    }

    List<Summary> summaries()
    {
        return summaries;
    }

    /// The rows to be aggregated, with a summary counting as one.
    long rows()
    {
        return fileRows + summaries.size();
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

    /// Adds a summary that answers the aggregation, joining it to the last one if they still do together.
    void add(Summary summary, CompiledGrouping grouping)
    {
        if (!summaries.isEmpty()) {
            Summary joined = summaries.getLast().merge(grouping.aggregation().inputTypes(), summary);
            if (grouping.isAnsweredBy(joined)) {
                summaries.set(summaries.size() - 1, joined);
                return;
            }
        }
        summaries.add(summary);
    }

    void addAll(Portion other)
    {
        files.addAll(other.files);
        fileRows += other.fileRows;
        work += other.work;
        summaries.addAll(other.summaries);
    }
}
