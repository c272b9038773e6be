package io.qfc.benchmark.harness;

import io.qfc.tools.sql.SqlResult;
import org.junit.jupiter.api.Test;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestAnswers
{
    @Test
    void testRowOrderAndRoundingNoiseAreIgnored()
    {
        assertThatCode(() -> compare(
                result(row(0.1 + 0.2, "a"), row(0.3, "b"), row(Double.NaN, null)),
                result(row(Double.NaN, null), row(0.1 + 0.2, "b"), row(0.3, "a"))))
                .doesNotThrowAnyException();
    }

    @Test
    void testDifferentValues()
    {
        assertDiffer(1.0, 1.000001);
        assertDiffer(1.0, Double.POSITIVE_INFINITY);
        assertDiffer(0.0, null);
        assertDiffer(Long.MAX_VALUE, Long.MAX_VALUE - 1);
        assertDiffer(new BigDecimal("123456789012.34"), new BigDecimal("123456789012.35"));
        assertDiffer("a", "a ");
    }

    @Test
    void testEstimatesMayDifferByEightPercent()
    {
        Answers answers = new Answers();
        answers.check("users_approx", "first", result(row(99L, 10.0, "a"), row(100L, 20.0, "b")));
        answers.check("users_approx", "second", result(row(98L, 21.0, "b"), row(104L, 9.5, "a")));
        for (Object[] wrong : List.of(row(110L, 10.0, "a"), row(99L, 9.0, "a"), row(99L, null, "a"), row(99L, 10.0, "A"))) {
            assertThatThrownBy(() -> answers.check("users_approx", "third", result(wrong, row(100L, 20.0, "b"))))
                    .hasMessageStartingWith("answers to users_approx differ");
        }
        assertDiffer(99L, 100L);
    }

    @Test
    void testRepeatedRow()
    {
        assertThatThrownBy(() -> compare(result(row(1)), result(row(1), row(1))))
                .hasMessage("answers to q differ: first gave 1 rows, second gave 2");
    }

    private static void assertDiffer(Object first, Object second)
    {
        assertThatThrownBy(() -> compare(result(row(first)), result(row(second))))
                .hasMessage("answers to q differ: first gave [%s], second gave [%s]", first, second);
    }

    private static void compare(SqlResult first, SqlResult second)
    {
        Answers answers = new Answers();
        answers.check("q", "first", first);
        answers.check("q", "second", second);
    }

    private static SqlResult result(Object[]... rows)
    {
        return new SqlResult(List.of("column"), Stream.of(rows).map(Arrays::asList).toList());
    }

    private static Object[] row(Object... values)
    {
        return values;
    }
}
