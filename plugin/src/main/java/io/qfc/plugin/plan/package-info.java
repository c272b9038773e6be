/// What the connector hands the engine and gets back on other nodes: the [io.qfc.plugin.plan.Plan] in a table handle, its
/// columns and expressions, its splits, and the handles of writes. The handles and the splits are immutable values that travel as JSON.
@NullMarked
package io.qfc.plugin.plan;

import org.jspecify.annotations.NullMarked;
