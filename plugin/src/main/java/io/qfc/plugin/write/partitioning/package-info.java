/// Routes rows and splits by partition, both among the engine's nodes and within one writer.
@NullMarked
package io.qfc.plugin.write.partitioning;

import org.jspecify.annotations.NullMarked;
