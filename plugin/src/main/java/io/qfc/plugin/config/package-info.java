/// The catalog and session properties that several packages read.
@NullMarked
package io.qfc.plugin.config;

import org.jspecify.annotations.NullMarked;
