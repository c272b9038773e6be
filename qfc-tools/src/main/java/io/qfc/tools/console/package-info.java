/// How commands talk to their user: errors, progress and tables.
@NullMarked
package io.qfc.tools.console;

import org.jspecify.annotations.NullMarked;
