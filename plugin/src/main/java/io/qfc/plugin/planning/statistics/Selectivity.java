package io.qfc.plugin.planning.statistics;

import io.qfc.format.expression.Expression;
import io.qfc.format.expression.LikePattern;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.ValuePredicate;
import io.qfc.format.expression.ValueSet;
import io.qfc.format.expression.Verdict;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.List;
import java.util.function.Function;

/// Estimates the fraction of some of a table's rows that a predicate keeps.
///
/// @param table the distribution of any expression over the whole table
/// @param part the statistics of each field over the `rowCount` rows in question
record Selectivity(Function<Expression, ValueDistribution> table, Function<FieldPath, ColumnStatistics> part, long rowCount)
{
    /// Conjuncts are seldom independent. As in Trino's own estimates, each further one counts this much less.
    private static final double INDEPENDENCE = 0.75;
    /// A guess for a test that statistics say nothing about, such as a search for a word.
    private static final double OPAQUE_TEST_SHARE = 0.1;

    double of(RowPredicate predicate)
    {
        Verdict verdict = predicate.judge(part, rowCount);
        if (verdict != Verdict.SOME) {
            return verdict == Verdict.ALL ? 1 : 0;
        }
        return switch (predicate) {
            case RowPredicate.And and -> ofAll(and.terms());
            case RowPredicate.Or or -> 1 - or.terms().stream().mapToDouble(term -> 1 - of(term)).reduce(1, (left, right) -> left * right);
            case RowPredicate.Test(Expression input, ValueSet set) -> distribution(input).rowFraction(set);
            case RowPredicate.Test(Expression input, ValuePredicate test) -> distribution(input).nonNullFraction() * (test instanceof LikePattern like && like.isNegated() ? 1 - OPAQUE_TEST_SHARE : OPAQUE_TEST_SHARE);
            case RowPredicate.Compare compare -> ofComparison(compare);
        };
    }

    private double ofAll(List<RowPredicate> terms)
    {
        double fraction = 1;
        double weight = 1;
        for (double term : terms.stream().mapToDouble(this::of).sorted().toArray()) {
            fraction *= Math.pow(term, weight);
            weight *= INDEPENDENCE;
        }
        return fraction;
    }

    private double ofComparison(RowPredicate.Compare compare)
    {
        ValueDistribution left = distribution(compare.left());
        ValueDistribution right = distribution(compare.right());
        double holds = switch (compare.comparison()) {
            case EQUAL, IDENTICAL -> Math.min(left.singleValueShare(), right.singleValueShare());
            case LESS_THAN, LESS_THAN_OR_EQUAL -> 0.5;
        };
        return left.nonNullFraction() * right.nonNullFraction() * (compare.outcome() ? holds : 1 - holds);
    }

    private ValueDistribution distribution(Expression expression)
    {
        return table.apply(expression).narrowTo(expression.statistics(part, rowCount));
    }
}
