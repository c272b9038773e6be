package io.qfc.plugin.summary;

import io.qfc.plugin.type.StateType;
import io.trino.spi.TrinoException;
import io.trino.spi.type.ParametricType;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeManager;
import io.trino.spi.type.TypeParameter;

import java.util.ArrayList;
import java.util.List;

import static com.google.common.base.Preconditions.checkArgument;
import static io.trino.spi.StandardErrorCode.FUNCTION_NOT_FOUND;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static java.util.stream.Collectors.joining;

/// Says in a sentence what is wrong with the arguments of an aggregate, where Trino would list some fifty signatures.
///
/// Making a parametric type is the only code of a plugin that Trino runs while it resolves a function. So each overload in
/// [AggregateMisuse] demands that its last argument can be cast to one of these types, whose parameters are the call's
/// argument types. For a wrong call, making the type fails with the explanation. For a right one it gives `boolean`,
/// to which no state can be cast, so Trino goes on to the real overloads.
enum ArgumentCheck
        implements ParametricType
{
    BUILD("summary_agg") {
        @Override
        void check(List<Type> arguments)
        {
            if (!(arguments.getLast() instanceof StateType state)) {
                throw misuse(arguments, "The last argument must name the type of state to build, as in summary_agg(x, CAST(NULL AS kll(200)))");
            }
            List<InputType> expected = InputType.inputsOf(state);
            if (!InputType.acceptAll(expected, arguments.subList(0, arguments.size() - 1))) {
                String inputs = expected.stream().map(InputType::toString).collect(joining(" and then "));
                String advice = arguments.getFirst() instanceof StateType ? ". To combine states, use summary_merge" : "";
                throw misuse(arguments, "State of type %s is built from %s%s".formatted(state.getDisplayName(), inputs, advice));
            }
        }
    },
    MERGE("summary_merge") {
        @Override
        void check(List<Type> arguments)
        {
            if (!(arguments.getLast() instanceof StateType)) {
                throw misuse(arguments, "It takes summary state, which summary_agg builds from values and CAST makes from its bytes");
            }
        }
    };

    private final String function;

    ArgumentCheck(String function)
    {
        this.function = function;
    }

    abstract void check(List<Type> arguments);

    @Override
    public String getName()
    {
        return function + "_arguments";
    }

    @Override
    public Type createType(TypeManager typeManager, List<TypeParameter> parameters)
    {
        List<Type> arguments = new ArrayList<>();
        for (TypeParameter parameter : parameters) {
            checkArgument(parameter instanceof TypeParameter.Type, "%s is not a type", parameter);
            arguments.add(typeManager.getType(((TypeParameter.Type) parameter).type()));
        }
        checkArgument(!arguments.isEmpty(), "no types are given");
        check(arguments);
        return BOOLEAN;
    }

    TrinoException misuse(List<Type> arguments, String explanation)
    {
        String types = arguments.stream().map(Type::getDisplayName).collect(joining(", "));
        return new TrinoException(FUNCTION_NOT_FOUND, "Unexpected parameters (%s) for function %s. %s".formatted(types, function, explanation));
    }
}
