/// Expressions and predicates, evaluated on whole arrays and judged against statistics.
///
/// Predicates have no NOT: callers push negation into the leaves, so only "is true" is ever
/// computed and SQL's third truth value needs no representation.
@NullMarked
package io.qfc.format.expression;

import org.jspecify.annotations.NullMarked;
