package io.qfc.plugin.write;

import io.airlift.configuration.Config;
import io.airlift.configuration.ConfigDescription;
import io.airlift.units.DataSize;
import io.airlift.units.MinDataSize;
import jakarta.validation.constraints.Min;

import java.nio.file.Path;

import static io.airlift.units.DataSize.Unit.GIGABYTE;
import static io.airlift.units.DataSize.Unit.MEGABYTE;

public final class WriterBufferConfig
{
    private DataSize writerMemory = DataSize.of(128, MEGABYTE);
    private int maxOpenPartitions = 16;
    private int minRowsPerRollupGroup = 5;
    private Path sortSpillDirectory = Path.of(System.getProperty("java.io.tmpdir"));
    private DataSize maxSortSpillSize = DataSize.of(4, GIGABYTE);

    @MinDataSize("1MB")
    public DataSize getWriterMemory()
    {
        return writerMemory;
    }

    @Config("qfc.writer-memory")
    @ConfigDescription("Memory that one writer of a sorted or partitioned table shares among its sort and its open files")
    public WriterBufferConfig setWriterMemory(DataSize writerMemory)
    {
        this.writerMemory = writerMemory;
        return this;
    }

    @Min(1)
    public int getMaxOpenPartitions()
    {
        return maxOpenPartitions;
    }

    @Config("qfc.max-open-partitions")
    @ConfigDescription("Partitions for which one writer keeps a file open; rows of others wait in its sort")
    public WriterBufferConfig setMaxOpenPartitions(int maxOpenPartitions)
    {
        this.maxOpenPartitions = maxOpenPartitions;
        return this;
    }

    @Min(1)
    public int getMinRowsPerRollupGroup()
    {
        return minRowsPerRollupGroup;
    }

    @Config("qfc.rollup.min-rows-per-group")
    @ConfigDescription("A file goes without a rollup whose groups have fewer rows than this on average")
    public WriterBufferConfig setMinRowsPerRollupGroup(int minRowsPerRollupGroup)
    {
        this.minRowsPerRollupGroup = minRowsPerRollupGroup;
        return this;
    }

    public Path getSortSpillDirectory()
    {
        return sortSpillDirectory;
    }

    @Config("qfc.sort-spill-directory")
    @ConfigDescription("Local directory for rows that a writer sorts and cannot keep in memory")
    public WriterBufferConfig setSortSpillDirectory(Path sortSpillDirectory)
    {
        this.sortSpillDirectory = sortSpillDirectory;
        return this;
    }

    @MinDataSize("1MB")
    public DataSize getMaxSortSpillSize()
    {
        return maxSortSpillSize;
    }

    @Config("qfc.max-sort-spill-size")
    @ConfigDescription("Size of spilled rows at which a writer turns them into data files and starts a new sort")
    public WriterBufferConfig setMaxSortSpillSize(DataSize maxSortSpillSize)
    {
        this.maxSortSpillSize = maxSortSpillSize;
        return this;
    }
}
