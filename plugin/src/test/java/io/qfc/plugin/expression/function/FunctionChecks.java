package io.qfc.plugin.expression.function;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.plugin.plan.ScanExpression;
import io.qfc.plugin.type.BlockArrays;
import io.qfc.plugin.type.TypeMapping;
import io.trino.metadata.ResolvedFunction;
import io.trino.metadata.TestingFunctionResolution;
import io.trino.spi.Page;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.function.OperatorType;
import io.trino.spi.type.Type;
import io.trino.sql.InterpretedFunctionInvoker;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static io.trino.spi.type.TimeZoneKey.getTimeZoneKey;
import static io.trino.spi.type.TypeUtils.writeNativeValue;
import static io.trino.sql.analyzer.TypeDescriptorProvider.fromTypes;
import static io.trino.testing.TestingSession.testSessionBuilder;
import static org.assertj.core.api.Assertions.assertThat;

/// Holds a function against the engine's own, on the [ExtremeValues] of its types. Wherever it claims that it cannot fail,
/// the engine must succeed and give the same bits, within the bounds that the function states.
final class FunctionChecks
{
    static final TestingFunctionResolution ENGINE = new TestingFunctionResolution();

    private static final InterpretedFunctionInvoker INVOKER = new InterpretedFunctionInvoker(ENGINE.getPlannerContext().getFunctionManager());

    private FunctionChecks() {}

    static Tally check(String function, ScanExpression... arguments)
    {
        ResolvedFunction resolved = ENGINE.resolveFunction(function, fromTypes(Stream.of(arguments).map(ScanExpression::type).toList()));
        return check(new ScanExpression.Call(function, resolved.signature().getReturnType(), List.of(arguments)), resolved, "UTC");
    }

    static Tally checkCast(Type from, Type to)
    {
        return check(new ScanExpression.Call(ScanExpression.Call.CAST, to, List.of(field(1, from))), ENGINE.getCoercion(from, to), "UTC");
    }

    static Tally checkOperator(String name, OperatorType operator, Type... types)
    {
        ResolvedFunction resolved = ENGINE.resolveOperator(operator, List.of(types));
        List<ScanExpression> arguments = IntStream.range(0, types.length).mapToObj(position -> field(position + 1, types[position])).toList();
        return check(new ScanExpression.Call(name, resolved.signature().getReturnType(), arguments), resolved, "UTC");
    }

    /// Tries every combination of its arguments' values, each as a table of one row.
    static Tally check(ScanExpression.Call call, ResolvedFunction engine, String sessionZone)
    {
        ConnectorSession session = testSessionBuilder().setTimeZoneKey(getTimeZoneKey(sessionZone)).build().toConnectorSession();
        ScanExpression.Call computed = ExactArithmetic.narrow(call).orElse(call);
        BoundFunction bound = FunctionLibrary.bind(computed).orElseThrow(() -> new AssertionError("cannot compute " + call));
        assertThat(FunctionLibrary.bind(computed).orElseThrow().function()).isEqualTo(bound.function());
        ScanFunction widening = new WideningCast(computed.storageType(), call.storageType());

        List<ScanExpression> arguments = call.arguments().subList(0, engine.signature().getArgumentTypes().size());
        Tally tally = new Tally(0, 0, 0);
        for (List<Object> values : Lists.cartesianProduct(Lists.transform(arguments, ExtremeValues::of))) {
            List<ColumnArray> arrays = bound.arguments().stream().map(argument -> toArray(argument, arguments, values)).toList();
            List<ColumnStatistics> statistics = Streams.zip(bound.arguments().stream(), arrays.stream(), (argument, array) -> ColumnStatistics.of(TypeMapping.toStorageType(argument.type()), array)).toList();
            // A function sees the slots of nulls and of dropped rows too, so it must not throw even where it has no proof.
            ColumnArray actual = widening.apply(List.of(bound.function().apply(arrays)));
            Optional<Scalar> expected = invoke(engine, session, values);
            if (!bound.function().cannotFail(statistics)) {
                tally = new Tally(tally.proven(), tally.unproven() + 1, tally.engineFailures() + (expected.isEmpty() ? 1 : 0));
                continue;
            }
            String description = "%s of %s, as %s".formatted(call.function(), values, engine.signature());
            assertThat(expected).as(description).isPresent();
            assertThat(actual.isNull(0)).as(description).isFalse();
            assertSameValue(description, call.storageType(), actual.scalar(0), expected.orElseThrow());
            assertWithinBounds(description, call.storageType(), expected.orElseThrow(), widening.statistics(List.of(bound.function().statistics(statistics))));
            tally = new Tally(tally.proven() + 1, tally.unproven(), tally.engineFailures());
        }
        assertThat(tally.proven()).as("proven cases of %s", engine.signature()).isPositive();
        return tally;
    }

    /// Empty if the engine fails, which it may do only as it writes the result.
    private static Optional<Scalar> invoke(ResolvedFunction function, ConnectorSession session, List<Object> arguments)
    {
        try {
            return Optional.of(toArray(function.signature().getReturnType(), INVOKER.invoke(function, session, arguments)).scalar(0));
        }
        catch (TrinoException | ArithmeticException | IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    private static void assertSameValue(String description, DataType type, Scalar actual, Scalar expected)
    {
        ValueOrder order = ValueOrder.of(type).orElseThrow();
        if (!order.isNaN(actual) || !order.isNaN(expected)) {
            assertThat(actual).as(description).isEqualTo(expected);
        }
    }

    private static void assertWithinBounds(String description, DataType type, Scalar value, ColumnStatistics statistics)
    {
        ValueOrder order = ValueOrder.of(type).orElseThrow();
        if (order.isNaN(value)) {
            assertThat(statistics.mayHaveNaN()).as(description).isTrue();
            return;
        }
        assertThat(order.compare(statistics.min().boundValue().orElse(value), value)).as(description).isNotPositive();
        assertThat(order.compare(statistics.max().boundValue().orElse(value), value)).as(description).isNotNegative();
    }

    private static ColumnArray toArray(ScanExpression argument, List<ScanExpression> arguments, List<Object> values)
    {
        Object value = argument instanceof ScanExpression.Constant constant ? constant.value().getValue() : values.get(arguments.indexOf(argument));
        return toArray(argument.type(), value);
    }

    private static ColumnArray toArray(Type type, Object value)
    {
        return BlockArrays.toBatch(new Page(writeNativeValue(type, value))).column(0);
    }

    static ScanExpression field(int id, Type type)
    {
        return new ScanExpression.Field(id, type);
    }

    static ScanExpression text(String value)
    {
        return ScanExpression.Constant.text(value);
    }

    static ScanExpression constant(Type type, Object value)
    {
        return ScanExpression.Constant.of(type, value);
    }

    /// @param engineFailures among the unproven cases
    record Tally(int proven, int unproven, int engineFailures) {}
}
