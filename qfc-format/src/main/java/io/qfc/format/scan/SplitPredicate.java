package io.qfc.format.scan;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.expression.Expression;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.ValuePredicate;
import io.qfc.format.expression.Verdict;
import io.qfc.format.layout.LayoutReader;
import io.qfc.format.layout.RowRange;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// A predicate over rows, split by field. Each part that concerns one field is pushed to that
/// field's layout, which can prune it and evaluate it on encoded data; AND and OR recombine the
/// answers. Only a test of several fields at once needs them decoded.
sealed interface SplitPredicate
{
    static SplitPredicate of(RowPredicate predicate, FieldReaders readers)
    {
        return switch (predicate) {
            case RowPredicate.And and -> new AllOf(and.terms().stream().map(term -> of(term, readers)).toList());
            case RowPredicate.Or or -> new AnyOf(or.terms().stream().map(term -> of(term, readers)).toList());
            case RowPredicate.Test(Expression.Reference field, ValuePredicate test) -> new OnField(readers.get(field.path()), test);
            case RowPredicate.Test _, RowPredicate.Compare _ -> predicate.fields().size() == 1
                    ? new OnField(readers.get(predicate.fields().iterator().next()), new OfOneField(predicate))
                    : new OnFields(predicate, readers);
        };
    }

    Verdict prune(RowRange rows);

    /// Removes from a mask that is not empty the rows for which the predicate is not true.
    void filter(long firstRow, RowMask mask);

    record OnField(LayoutReader reader, ValuePredicate predicate)
            implements SplitPredicate
    {
        @Override
        public Verdict prune(RowRange rows)
        {
            return reader.prune(predicate, rows);
        }

        @Override
        public void filter(long firstRow, RowMask mask)
        {
            reader.filter(predicate, firstRow, mask);
        }
    }

    record OnFields(RowPredicate predicate, FieldReaders readers)
            implements SplitPredicate
    {
        @Override
        public Verdict prune(RowRange rows)
        {
            return predicate.judge(path -> readers.get(path).statistics(rows), rows.length());
        }

        @Override
        public void filter(long firstRow, RowMask mask)
        {
            // While most rows are left, decoding all is cheaper than picking them out
            RowMask decoded = mask.count() > mask.length() / 4 ? RowMask.all(mask.length()) : mask;
            RowMask survivors = decoded == mask ? RowMask.all(mask.count()) : mask;
            Map<FieldPath, ColumnArray> fields = new HashMap<>();
            predicate.refine(path -> fields.computeIfAbsent(path, _ -> readers.get(path).project(firstRow, decoded)), survivors);
            if (survivors != mask) {
                mask.retainSelected(survivors);
            }
        }
    }

    record AllOf(List<SplitPredicate> terms)
            implements SplitPredicate
    {
        @Override
        public Verdict prune(RowRange rows)
        {
            Verdict verdict = Verdict.ALL;
            for (int i = 0; i < terms.size() && verdict != Verdict.NONE; i++) {
                verdict = verdict.and(terms.get(i).prune(rows));
            }
            return verdict;
        }

        @Override
        public void filter(long firstRow, RowMask mask)
        {
            for (int i = 0; i < terms.size() && !mask.isEmpty(); i++) {
                pruneOrFilter(terms.get(i), firstRow, mask);
            }
        }
    }

    record AnyOf(List<SplitPredicate> terms)
            implements SplitPredicate
    {
        @Override
        public Verdict prune(RowRange rows)
        {
            Verdict verdict = Verdict.NONE;
            for (int i = 0; i < terms.size() && verdict != Verdict.ALL; i++) {
                verdict = verdict.or(terms.get(i).prune(rows));
            }
            return verdict;
        }

        @Override
        public void filter(long firstRow, RowMask mask)
        {
            mask.retainAny(terms, (term, candidates) -> pruneOrFilter(term, firstRow, candidates));
        }
    }

    /// Statistics may decide one term where they leave the whole undecided.
    private static void pruneOrFilter(SplitPredicate term, long firstRow, RowMask mask)
    {
        switch (term.prune(RowRange.of(firstRow, mask.length()))) {
            case NONE -> mask.clear();
            case SOME -> term.filter(firstRow, mask);
            case ALL -> {}
        }
    }

    /// A test of an expression over one field, seen as a test of that field's values.
    record OfOneField(RowPredicate test)
            implements ValuePredicate
    {
        @Override
        public void refineFlat(FlatArray values, RowMask mask)
        {
            test.refine(_ -> values, mask);
        }

        @Override
        public Verdict judge(ColumnStatistics statistics)
        {
            return test.judge(_ -> statistics, statistics.rowCount());
        }
    }
}
