/// The system tables: those that describe one table, such as `$files` and `$history`, and those of the catalog's schema `system`.
@NullMarked
package io.qfc.plugin.metadata.system;

import org.jspecify.annotations.NullMarked;
