package io.qfc.format.expression;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.List;
import java.util.Set;
import java.util.function.Function;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.collect.ImmutableSet.toImmutableSet;

/// A condition on the fields of a row. Its methods are the plain path: they work on decoded arrays
/// and on statistics. A scan reaches the same results by splitting it among the columns' layouts.
public sealed interface RowPredicate
{
    RowPredicate TRUE = new And(List.of());
    RowPredicate FALSE = new Or(List.of());

    static RowPredicate test(FieldPath path, DataType type, ValuePredicate predicate)
    {
        return new Test(new Expression.Reference(path, type), predicate);
    }

    static RowPredicate and(List<RowPredicate> terms)
    {
        List<RowPredicate> conjuncts = terms.stream().flatMap(term -> term.conjuncts().stream()).toList();
        return conjuncts.size() == 1 ? conjuncts.getFirst() : new And(conjuncts);
    }

    /// The parts that must all hold.
    default List<RowPredicate> conjuncts()
    {
        return this instanceof And(List<RowPredicate> terms) ? terms.stream().flatMap(term -> term.conjuncts().stream()).toList() : List.of(this);
    }

    /// The fields that it reads, in order of first use.
    Set<FieldPath> fields();

    /// Removes from `mask` the rows for which the condition is not true.
    void refine(Function<FieldPath, ColumnArray> fields, RowMask mask);

    Verdict judge(Function<FieldPath, ColumnStatistics> fields, long rowCount);

    /// This condition with each reference replaced by another expression of its type.
    default RowPredicate substitute(Function<Expression.Reference, Expression> replacement)
    {
        return switch (this) {
            case Test(Expression input, ValuePredicate predicate) -> new Test(input.substitute(replacement), predicate);
            case Compare compare -> new Compare(compare.comparison(), compare.left().substitute(replacement), compare.right().substitute(replacement), compare.outcome());
            case And(List<RowPredicate> terms) -> new And(Lists.transform(terms, term -> term.substitute(replacement)));
            case Or(List<RowPredicate> terms) -> new Or(Lists.transform(terms, term -> term.substitute(replacement)));
        };
    }

    private static Set<FieldPath> fieldsOf(List<RowPredicate> terms)
    {
        return terms.stream().flatMap(term -> term.fields().stream()).collect(toImmutableSet());
    }

    record Test(Expression input, ValuePredicate predicate)
            implements RowPredicate
    {
        @Override
        public Set<FieldPath> fields()
        {
            return input.fields();
        }

        @Override
        public void refine(Function<FieldPath, ColumnArray> fields, RowMask mask)
        {
            predicate.refine(input.evaluate(fields, mask.length()), mask);
        }

        @Override
        public Verdict judge(Function<FieldPath, ColumnStatistics> fields, long rowCount)
        {
            return predicate.judge(input.statistics(fields, rowCount));
        }
    }

    /// Holds where comparing two values of one ordered type gives `outcome`, and so never where it gives null.
    record Compare(SqlComparison comparison, Expression left, Expression right, boolean outcome)
            implements RowPredicate
    {
        public Compare
        {
            checkArgument(ValueOrder.of(left.type()).isPresent() && ValueOrder.of(left.type()).equals(ValueOrder.of(right.type())), "cannot compare %s with %s", left.type(), right.type());
        }

        @Override
        public Set<FieldPath> fields()
        {
            return ImmutableSet.<FieldPath>builder().addAll(left.fields()).addAll(right.fields()).build();
        }

        @Override
        public void refine(Function<FieldPath, ColumnArray> fields, RowMask mask)
        {
            comparison.refine(order(), left.evaluate(fields, mask.length()).flatten(), right.evaluate(fields, mask.length()).flatten(), outcome, mask);
        }

        @Override
        public Verdict judge(Function<FieldPath, ColumnStatistics> fields, long rowCount)
        {
            return comparison.judge(order(), left.statistics(fields, rowCount), right.statistics(fields, rowCount), outcome);
        }

        private ValueOrder order()
        {
            return ValueOrder.of(left.type()).orElseThrow();
        }
    }

    record And(List<RowPredicate> terms)
            implements RowPredicate
    {
        public And
        {
            terms = ImmutableList.copyOf(terms);
        }

        @Override
        public Set<FieldPath> fields()
        {
            return fieldsOf(terms);
        }

        @Override
        public void refine(Function<FieldPath, ColumnArray> fields, RowMask mask)
        {
            terms.forEach(term -> term.refine(fields, mask));
        }

        @Override
        public Verdict judge(Function<FieldPath, ColumnStatistics> fields, long rowCount)
        {
            return terms.stream().map(term -> term.judge(fields, rowCount)).reduce(Verdict.ALL, Verdict::and);
        }
    }

    record Or(List<RowPredicate> terms)
            implements RowPredicate
    {
        public Or
        {
            terms = ImmutableList.copyOf(terms);
        }

        @Override
        public Set<FieldPath> fields()
        {
            return fieldsOf(terms);
        }

        @Override
        public void refine(Function<FieldPath, ColumnArray> fields, RowMask mask)
        {
            mask.retainAny(terms, (term, candidates) -> term.refine(fields, candidates));
        }

        @Override
        public Verdict judge(Function<FieldPath, ColumnStatistics> fields, long rowCount)
        {
            return terms.stream().map(term -> term.judge(fields, rowCount)).reduce(Verdict.NONE, Verdict::or);
        }
    }
}
