package io.qfc.plugin.write;

import io.qfc.format.file.WriterOptions;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.plugin.rollup.RollupWriter;

/// Where and how the files of one write are made.
record WriteTarget(TableDirectory directory, TableDefinition definition, WriterOptions options, RollupWriter.Settings rollups, long maxFileBytes) {}
