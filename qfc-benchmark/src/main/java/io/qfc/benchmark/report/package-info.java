/// Saves each finished suite with what it measured and how, and builds the report from the saved suites.
@NullMarked
package io.qfc.benchmark.report;

import org.jspecify.annotations.NullMarked;
