package io.qfc.format.expression;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.statistics.ColumnStatistics;
import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

import static org.assertj.core.api.Assertions.assertThat;

final class TestExpressionEvaluator
{
    private static final DataType INT64 = DataType.Primitive.INT64;
    private static final Expression X = new Expression.Reference(FieldPath.of(0), INT64);
    private static final Expression Y = new Expression.Reference(FieldPath.of(1), INT64);
    private static final Expression ONE = new Expression.Literal(INT64, Scalar.of(1));

    private final CountingSum sum = new CountingSum();

    @Test
    void testEqualSubexpressionsAreComputedOnce()
    {
        ExpressionEvaluator evaluator = new ExpressionEvaluator(List.of(add(add(X, ONE), add(X, ONE)), add(add(X, ONE), Y), add(X, ONE)));
        ExpressionEvaluator.Batch batch = evaluator.startBatch(fields(flat(1, 2), flat(10, 20)), 2);

        assertThat(values(batch.evaluate(0))).containsExactly(4, 6);
        assertThat(values(batch.evaluate(1))).containsExactly(12, 23);
        assertThat(values(batch.evaluate(2))).containsExactly(2, 3);
        assertThat(evaluator.callCount()).isEqualTo(3);
        assertThat(sum.slots).isEqualTo(3 * 2);
    }

    /// Written out as a tree, this expression has 2^60 leaves.
    @Test
    void testCostFollowsTheDistinctCalls()
    {
        Expression doubled = X;
        for (int level = 0; level < 60; level++) {
            doubled = add(doubled, doubled);
        }
        Expression moved = doubled.substitute(_ -> Y);

        assertThat(moved.fields()).containsExactly(FieldPath.of(1));
        assertThat(values(moved.evaluate(fields(flat(0), flat(3)), 1))).containsExactly(3L << 60);
        assertThat(sum.slots).isEqualTo(60);
        moved.statistics(_ -> ColumnStatistics.unknown(1), 1);
        assertThat(sum.statisticsCalls).isEqualTo(60);
    }

    @Test
    void testDictionaryIsComputedOnceForAllItsBatches()
    {
        FlatArray dictionary = flat(5, 7);
        ExpressionEvaluator evaluator = new ExpressionEvaluator(List.of(add(add(X, ONE), X)));
        DictionaryArray first = (DictionaryArray) evaluate(evaluator, new DictionaryArray(new int[] {0, 1, 1}, dictionary));
        DictionaryArray second = (DictionaryArray) evaluate(evaluator, new DictionaryArray(new int[] {1, 0}, dictionary));

        assertThat(values(first)).containsExactly(11, 15, 15);
        assertThat(values(second)).containsExactly(15, 11);
        assertThat(second.dictionary()).isSameAs(first.dictionary());
        assertThat(sum.slots).isEqualTo(2 * 2);
        assertThat(evaluator.retainedBytes()).isPositive();

        assertThat(values(evaluate(evaluator, new DictionaryArray(new int[] {1, 0}, flat(0, 1))))).containsExactly(3, 1);
    }

    @Test
    void testLargeDictionaryWaitsForEnoughRows()
    {
        FlatArray dictionary = flat(LongStream.range(0, 100).toArray());
        ExpressionEvaluator evaluator = new ExpressionEvaluator(List.of(add(X, ONE)));
        evaluate(evaluator, new DictionaryArray(new int[10], dictionary));
        assertThat(sum.slots).isEqualTo(10);

        for (int batch = 0; batch < 1000; batch++) {
            evaluate(evaluator, new DictionaryArray(new int[10], dictionary));
        }
        assertThat(sum.slots).isEqualTo(90 + 100);
    }

    @Test
    void testAgreesWithEvaluatingEveryRow()
    {
        Random random = new Random(1);
        List<FlatArray> dictionaries = List.of(flat(1, 2, 3), flat(40, 50, 60), flat(LongStream.range(0, 30).toArray()));
        for (int round = 0; round < 200; round++) {
            List<Expression> expressions = List.of(draw(random, 3), draw(random, 3));
            ExpressionEvaluator evaluator = new ExpressionEvaluator(expressions);
            for (int batchNumber = 0; batchNumber < 10; batchNumber++) {
                int[] codes = random.ints(1 + random.nextInt(12), 0, 3).toArray();
                Function<FieldPath, ColumnArray> fields = fields(draw(random, codes, dictionaries), draw(random, codes, dictionaries));
                ExpressionEvaluator.Batch batch = evaluator.startBatch(fields, codes.length);
                for (int position = 0; position < expressions.size(); position++) {
                    Expression expression = expressions.get(position);
                    long[] expected = IntStream.range(0, codes.length).mapToLong(row -> evaluateRow(expression, fields, row)).toArray();
                    assertThat(values(batch.evaluate(position))).as("round %s", round).isEqualTo(expected);
                }
            }
        }
    }

    private Expression draw(Random random, int depth)
    {
        return depth == 0 || random.nextInt(4) == 0 ? List.of(X, X, Y, ONE).get(random.nextInt(4)) : add(draw(random, depth - 1), draw(random, depth - 1));
    }

    private static ColumnArray draw(Random random, int[] codes, List<FlatArray> dictionaries)
    {
        FlatArray dictionary = dictionaries.get(random.nextInt(dictionaries.size()));
        return switch (random.nextInt(5)) {
            case 0 -> dictionary.take(codes);
            case 1 -> new ConstantArray(dictionary.slice(random.nextInt(3), 1), codes.length);
            case 2 -> new DictionaryArray(random.ints(codes.length, 0, 3).toArray(), dictionary);
            default -> new DictionaryArray(codes, dictionary);
        };
    }

    private static long evaluateRow(Expression expression, Function<FieldPath, ColumnArray> fields, int row)
    {
        return switch (expression) {
            case Expression.Reference reference -> values(fields.apply(reference.path()))[row];
            case Expression.Literal _ -> 1;
            case Expression.Call call -> call.arguments().stream().mapToLong(argument -> evaluateRow(argument, fields, row)).sum();
        };
    }

    private Expression add(Expression left, Expression right)
    {
        return new Expression.Call(sum, List.of(left, right));
    }

    private static ColumnArray evaluate(ExpressionEvaluator evaluator, ColumnArray x)
    {
        return evaluator.startBatch(fields(x), x.length()).evaluate(0);
    }

    private static Function<FieldPath, ColumnArray> fields(ColumnArray... columns)
    {
        return path -> columns[path.column()];
    }

    private static FlatArray flat(long... values)
    {
        return new LongArray(values, null);
    }

    private static long[] values(ColumnArray array)
    {
        return ((LongArray) array.flatten()).values();
    }

    private static final class CountingSum
            implements ScalarFunction
    {
        private long slots;
        private long statisticsCalls;

        @Override
        public DataType resultType()
        {
            return INT64;
        }

        @Override
        public ColumnArray apply(List<ColumnArray> arguments)
        {
            long[] left = values(arguments.getFirst());
            long[] right = values(arguments.getLast());
            slots += left.length;
            return flat(IntStream.range(0, left.length).mapToLong(row -> left[row] + right[row]).toArray());
        }

        @Override
        public ColumnStatistics statistics(List<ColumnStatistics> arguments)
        {
            statisticsCalls++;
            return ScalarFunction.super.statistics(arguments);
        }
    }
}
