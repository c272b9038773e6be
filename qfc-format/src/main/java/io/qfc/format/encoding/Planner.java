package io.qfc.format.encoding;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.schema.DataType;

import static java.util.Objects.requireNonNull;

/// Chooses the cascade for one chunk by asking every encoding for a proposal and taking the cheapest.
final class Planner
{
    private final EncodingRegistry registry;
    private final EncodingGoal goal;
    private final Style style;
    private final SlotBudget budget = new SlotBudget();

    Planner(EncodingRegistry registry, EncodingGoal goal, Style style)
    {
        this.registry = registry;
        this.goal = goal;
        this.style = style;
    }

    EncodingGoal goal()
    {
        return goal;
    }

    Style style()
    {
        return style;
    }

    /// Plans the root, a list's elements or a struct's member.
    Proposal chooseNested(Hints hints, DataType type, ColumnArray array)
    {
        budget.charge(type, array.length());
        return choose(new EncodingInput(this, hints, type, array, 0, style.excluded()));
    }

    Proposal choose(EncodingInput input)
    {
        Proposal best = null;
        double bestCost = Double.POSITIVE_INFINITY;
        for (Encoding encoding : registry.encodings()) {
            Proposal proposal = input.ask(encoding, bestCost).orElse(null);
            if (proposal == null) {
                continue;
            }
            if (encoding.id() == EncodingId.CONSTANT.value()) {
                return proposal;
            }
            double cost = goal.cost(proposal.bytes(), proposal.decodeNanos());
            if (cost < bestCost) {
                best = proposal;
                bestCost = cost;
            }
        }
        return requireNonNull(best, "no encoding made a proposal");
    }
}
