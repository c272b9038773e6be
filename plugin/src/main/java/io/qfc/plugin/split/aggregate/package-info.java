/// Divides the input of an aggregation into splits that share no group, and judges whether pushing it down pays.
@NullMarked
package io.qfc.plugin.split.aggregate;

import org.jspecify.annotations.NullMarked;
