package io.qfc.format.expression;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldPath;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/// Evaluates some expressions over one batch after another, on one thread.
///
/// Equal subexpressions are computed once for each batch, whichever expressions they occur in. A function of
/// coded or constant values runs on their dictionary and not on the rows, and its result is kept for as long as
/// batches bring the same dictionary. Those batches then also share one result dictionary, so that their
/// consumers can cache by its identity in turn. Buckets of values that are in order are left to a [RunEvaluator].
public final class ExpressionEvaluator
{
    private final List<Step> roots;
    private final List<CallStep> calls = new ArrayList<>();

    public ExpressionEvaluator(List<? extends Expression> expressions)
    {
        Map<Object, Step> steps = new HashMap<>();
        ExpressionFold<Step> planner = new ExpressionFold<>(
                leaf -> steps.computeIfAbsent(leaf, _ -> leafStep(leaf)),
                (call, arguments) -> steps.computeIfAbsent(new CallKey(call.function(), arguments), _ -> callStep(call.function(), arguments)));
        this.roots = expressions.stream().map(planner::apply).toList();
        roots.forEach(ExpressionEvaluator::countUse);
    }

    private static Step leafStep(Expression leaf)
    {
        if (leaf instanceof Expression.Literal literal) {
            return new LiteralStep(ColumnArrays.constant(literal.type(), literal.value(), 1).value());
        }
        return new FieldStep(((Expression.Reference) leaf).path(), leaf.type());
    }

    private Step callStep(ScalarFunction function, List<Step> arguments)
    {
        arguments.forEach(ExpressionEvaluator::countUse);
        CallStep step = new CallStep(calls.size(), function, arguments, function.formsBuckets() ? planRuns(function, arguments) : null);
        calls.add(step);
        return step;
    }

    /// Follows the one argument that varies down to a field, or to a call that has several or forms buckets itself.
    private static @Nullable Runs planRuns(ScalarFunction function, List<Step> arguments)
    {
        List<RunEvaluator.Link> chain = new ArrayList<>();
        Step input = null;
        RunEvaluator.Link link = toLink(function, arguments);
        List<Step> linkArguments = arguments;
        while (link != null) {
            chain.addFirst(link);
            input = linkArguments.get(link.varyingArgument());
            if (!(input instanceof CallStep call) || call.function.formsBuckets()) {
                break;
            }
            link = toLink(call.function, call.arguments);
            linkArguments = call.arguments;
        }

        DataType inputType = switch (input) {
            case FieldStep field -> field.type();
            case CallStep call -> call.function.resultType();
            case null, default -> null;
        };
        if (input == null || inputType == null || !BlockBounds.supports(inputType)) {
            return null;
        }
        // The call's arguments need the input again if it has no runs.
        countUse(input);
        return new Runs(input, new RunEvaluator(inputType, chain));
    }

    /// Null unless all the arguments but one are constants that are not null.
    private static RunEvaluator.@Nullable Link toLink(ScalarFunction function, List<Step> arguments)
    {
        List<FlatArray> constants = new ArrayList<>();
        int varying = 0;
        for (int position = 0; position < arguments.size(); position++) {
            if (arguments.get(position) instanceof LiteralStep(FlatArray value) && !value.isNull(0)) {
                constants.add(value);
            }
            else {
                varying = position;
            }
        }
        return constants.size() == arguments.size() - 1 ? new RunEvaluator.Link(function, varying, constants) : null;
    }

    private static void countUse(Step step)
    {
        if (step instanceof CallStep call) {
            call.uses++;
        }
    }

    /// The number of distinct calls, which is the most arrays that a batch computes.
    public int callCount()
    {
        return calls.size();
    }

    /// The memory of the results that are kept for dictionaries.
    public long retainedBytes()
    {
        long bytes = 0;
        for (CallStep call : calls) {
            bytes += call.memoized.retainedBytes();
        }
        return bytes;
    }

    /// @param fields gives the batch's values of a field, and may be asked for one several times
    public Batch startBatch(Function<FieldPath, ColumnArray> fields, int rowCount)
    {
        return new Batch(fields, rowCount);
    }

    /// The expressions' values over one batch. Each is computed when it is asked for.
    public final class Batch
    {
        private final Function<FieldPath, ColumnArray> fields;
        private final int rowCount;
        private final @Nullable ColumnArray[] sharedResults = new ColumnArray[calls.size()];

        private Batch(Function<FieldPath, ColumnArray> fields, int rowCount)
        {
            this.fields = fields;
            this.rowCount = rowCount;
        }

        public ColumnArray evaluate(int expression)
        {
            return evaluate(roots.get(expression));
        }

        private ColumnArray evaluate(Step step)
        {
            return switch (step) {
                case FieldStep field -> fields.apply(field.path());
                case LiteralStep(FlatArray value) -> new ConstantArray(value, rowCount);
                case CallStep call -> evaluateCall(call);
            };
        }

        private ColumnArray evaluateCall(CallStep call)
        {
            ColumnArray known = sharedResults[call.index];
            if (known != null) {
                return known;
            }
            ColumnArray result = Optional.ofNullable(call.runs)
                    .flatMap(runs -> runs.evaluator().evaluate(evaluate(runs.input())))
                    .orElseGet(() -> call.memoized.apply(call.arguments.stream().map(this::evaluate).toList()));
            // A result with one use is dropped with it, so a long expression holds only a few arrays at a time.
            if (call.uses > 1) {
                sharedResults[call.index] = result;
            }
            return result;
        }
    }

    private sealed interface Step {}

    private record FieldStep(FieldPath path, DataType type)
            implements Step {}

    private record LiteralStep(FlatArray value)
            implements Step {}

    /// Equal calls have one step, so steps are compared by identity, which takes no recursion.
    private static final class CallStep
            implements Step
    {
        private final int index;
        private final ScalarFunction function;
        private final MemoizingFunction memoized;
        private final List<Step> arguments;
        private final @Nullable Runs runs;
        private int uses;

        CallStep(int index, ScalarFunction function, List<Step> arguments, @Nullable Runs runs)
        {
            this.index = index;
            this.function = function;
            this.memoized = new MemoizingFunction(function);
            this.arguments = arguments;
            this.runs = runs;
        }
    }

    /// The way to compute a call straight from `input`, which is some levels beneath it.
    private record Runs(Step input, RunEvaluator evaluator) {}

    private record CallKey(ScalarFunction function, List<Step> arguments) {}
}
