/// What is measured. A suite is one small class, listed in [io.qfc.benchmark.suite.Suite#all].
@NullMarked
package io.qfc.benchmark.suite;

import org.jspecify.annotations.NullMarked;
