package io.qfc.plugin.summary;

import java.lang.annotation.Retention;
import java.lang.annotation.Target;

import static java.lang.annotation.ElementType.METHOD;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

/// Marks the template of a SQL function, to be declared for each kind of state whose summaries are instances of `value`.
@Retention(RUNTIME)
@Target(METHOD)
@interface ForSummaries
{
    /// In a template's annotations, the kind's SQL type, such as `kll(k)`.
    String STATE = "{state}";
    /// The SQL type of the values that the kind holds.
    String VALUE = "{value}";
    /// The SQL type of the values that it takes.
    String INPUT = "{input}";

    Class<?> value();
}
