package io.qfc.format.expression;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.schema.FieldPath;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/// Evaluates some expressions over one batch after another, on one thread.
///
/// Equal subexpressions are computed once for each batch, whichever expressions they occur in. A function of
/// coded or constant values runs on their dictionary and not on the rows, and its result is kept for as long as
/// batches bring the same dictionary. Those batches then also share one result dictionary, so that their
/// consumers can cache by its identity in turn.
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
        return new FieldStep(((Expression.Reference) leaf).path());
    }

    private Step callStep(ScalarFunction function, List<Step> arguments)
    {
        arguments.forEach(ExpressionEvaluator::countUse);
        CallStep step = new CallStep(calls.size(), new MemoizingFunction(function), arguments);
        calls.add(step);
        return step;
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
            bytes += call.function.retainedBytes();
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
                case FieldStep(FieldPath path) -> fields.apply(path);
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
            ColumnArray result = call.function.apply(call.arguments.stream().map(this::evaluate).toList());
            // A result with one use is dropped with it, so a long expression holds only a few arrays at a time.
            if (call.uses > 1) {
                sharedResults[call.index] = result;
            }
            return result;
        }
    }

    private sealed interface Step {}

    private record FieldStep(FieldPath path)
            implements Step {}

    private record LiteralStep(FlatArray value)
            implements Step {}

    /// Equal calls have one step, so steps are compared by identity, which takes no recursion.
    private static final class CallStep
            implements Step
    {
        private final int index;
        private final MemoizingFunction function;
        private final List<Step> arguments;
        private int uses;

        CallStep(int index, MemoizingFunction function, List<Step> arguments)
        {
            this.index = index;
            this.function = function;
            this.arguments = arguments;
        }
    }

    private record CallKey(ScalarFunction function, List<Step> arguments) {}
}
