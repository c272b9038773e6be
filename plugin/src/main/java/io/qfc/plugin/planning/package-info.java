/// Takes work from the engine at planning time, with one class for each kind of offer, and records it in the plan.
@NullMarked
package io.qfc.plugin.planning;

import org.jspecify.annotations.NullMarked;
