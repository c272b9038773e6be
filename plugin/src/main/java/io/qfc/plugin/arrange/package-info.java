/// How users arrange a table's rows: the properties for partitioning, sorting and bloom filters, and the routing of rows and splits by partition.
@NullMarked
package io.qfc.plugin.arrange;

import org.jspecify.annotations.NullMarked;
