/// Parquet files, over `trino-parquet`: their types, reading them, and writing one.
@NullMarked
package io.qfc.plugin.foreign.parquet;

import org.jspecify.annotations.NullMarked;
