/// The `qfc bench` command: SQL suites side by side in one server, and the JMH kernels.
@NullMarked
package io.qfc.benchmark;

import org.jspecify.annotations.NullMarked;
