package io.qfc.plugin.maintenance;

import io.trino.spi.procedure.Procedure;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;

import static com.google.common.collect.MoreCollectors.onlyElement;

public final class Procedures
{
    private Procedures() {}

    /// A procedure of the schema `system` that calls the method `execute` of `target`.
    ///
    /// @param lookup that of the target's class, which need not be public
    public static Procedure of(String name, List<Procedure.Argument> arguments, MethodHandles.Lookup lookup, Object target)
    {
        Method execute = Arrays.stream(target.getClass().getMethods()).filter(method -> method.getName().equals("execute")).collect(onlyElement());
        try {
            return new Procedure("system", name, arguments, lookup.unreflect(execute).bindTo(target));
        }
        catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
