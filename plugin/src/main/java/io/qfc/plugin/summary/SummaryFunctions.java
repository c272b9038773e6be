package io.qfc.plugin.summary;

import com.google.common.base.Suppliers;
import com.google.common.collect.Sets;
import io.qfc.format.schema.DataType;
import io.qfc.format.summary.Summary;
import io.qfc.plugin.type.StateKind;
import io.trino.spi.type.ParametricType;

import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static io.qfc.metastore.definition.SqlTypeNames.sqlName;
import static java.util.Objects.requireNonNull;

/// Declares each function template for the kinds of state that support it.
///
/// A Trino signature cannot range over a set of types, and functions without a catalog prefix must be annotated
/// classes. One overload for each kind makes misuse fail at analysis, with a list of the types that would do.
public final class SummaryFunctions
{
    private static final List<Class<?>> TEMPLATES = List.of(BuildAggregation.class, MergeAggregation.class, StateCasts.class, NumberReadouts.class, ItemReadouts.class);
    private static final List<String> INPUT_PARAMETERS = List.of("p", "s");
    private static final Supplier<Set<Class<?>>> FUNCTIONS = Suppliers.memoize(() -> TEMPLATES.stream().flatMap(SummaryFunctions::declare).collect(toImmutableSet()));

    private SummaryFunctions() {}

    public static Set<Class<?>> all()
    {
        return Sets.union(FUNCTIONS.get(), AggregateMisuse.OVERLOADS);
    }

    /// The types that the functions' signatures need besides those of state.
    public static List<ParametricType> auxiliaryTypes()
    {
        return List.<ParametricType>of(ArgumentCheck.values());
    }

    private static Stream<Class<?>> declare(Class<?> templateClass)
    {
        FunctionTemplate template = new FunctionTemplate(templateClass);
        List<Method> methods = Stream.of(templateClass.getDeclaredMethods())
                .filter(method -> method.isAnnotationPresent(ForSummaries.class))
                .sorted(Comparator.comparing(Method::getName))
                .toList();
        return StateKind.ALL.stream().flatMap(kind -> {
            Summary example = kind.example().summaries().create();
            List<String> literalParameters = Stream.concat(kind.parameterNames().stream(), INPUT_PARAMETERS.stream()).toList();
            return methods.stream()
                    .filter(method -> requireNonNull(method.getAnnotation(ForSummaries.class)).value().isInstance(example))
                    .map(method -> template.instantiate(method.getName(), placeholders(kind), literalParameters));
        });
    }

    private static Map<String, String> placeholders(StateKind kind)
    {
        DataType valueType = NativeValues.valueTypeOf(kind.example().state());
        // Trino lets no two types among the arguments share a parameter, so decimals of any scale are taken, and rescaled
        return valueType instanceof DataType.Decimal
                ? Map.of(ForSummaries.STATE, kind.signature(), ForSummaries.VALUE, "decimal(38, scale)", ForSummaries.INPUT, "decimal(p, s)")
                : Map.of(ForSummaries.STATE, kind.signature(), ForSummaries.VALUE, sqlName(valueType), ForSummaries.INPUT, sqlName(valueType));
    }
}
