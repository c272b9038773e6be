/// What the scans of recent queries were offered, and why they declined what they did.
@NullMarked
package io.qfc.plugin.diagnostics;

import org.jspecify.annotations.NullMarked;
