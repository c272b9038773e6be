package io.qfc.plugin.expression.function;

import io.airlift.slice.Slices;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.plugin.plan.ScanExpression;
import io.trino.spi.block.Block;
import io.trino.spi.connector.ConnectorExpressionEvaluator;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.type.Type;
import io.trino.sql.planner.InternalConnectorExpressionEvaluator;
import org.junit.jupiter.api.Test;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static com.google.common.collect.MoreCollectors.onlyElement;
import static io.airlift.slice.Slices.utf8Slice;
import static io.qfc.plugin.expression.function.FunctionChecks.ENGINE;
import static io.qfc.plugin.expression.function.FunctionChecks.constant;
import static io.qfc.plugin.expression.function.FunctionChecks.field;
import static io.qfc.plugin.expression.function.FunctionChecks.text;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trino.testing.TestingSession.testSessionBuilder;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

final class TestEngineFunction
{
    private static final ScanExpression TEXT = field(1, VARCHAR);
    private static final List<ColumnStatistics> ANY_TEXT = List.of(ColumnStatistics.unknown(1));
    private static final ConnectorExpressionEvaluator INTERPRETER = new InternalConnectorExpressionEvaluator(ENGINE.getPlannerContext());
    private static final ConnectorSession SESSION = testSessionBuilder().build().toConnectorSession();
    private static final EngineEvaluator EVALUATOR = EngineEvaluator.of(INTERPRETER, SESSION);

    @Test
    void testListedCallsSucceedOnBrokenText()
    {
        List<ScanExpression.Call> calls = new ArrayList<>(List.of(
                call("strpos", BIGINT, TEXT, text("é")),
                call("strpos", BIGINT, TEXT, text("a"), number(-2)),
                call("strpos", BIGINT, text("aéb"), TEXT),
                call("starts_with", BOOLEAN, TEXT, text("a")),
                call("ends_with", BOOLEAN, text("aé"), TEXT),

                call("replace", VARCHAR, TEXT, text("a"), text("éé")),
                call("regexp_like", BOOLEAN, TEXT, text("\\b.*é?")),
                call("regexp_extract", VARCHAR, TEXT, text("(.)(\\W)?"), number(2)),
                call("regexp_replace", VARCHAR, TEXT, text("(.)"), text("$1$1")),
                call("regexp_count", BIGINT, TEXT, text("[^a]")),
                call("regexp_position", INTEGER, TEXT, text("\\W"), constant(INTEGER, 2L), constant(INTEGER, 2L)),
                call("json_extract_scalar", VARCHAR, TEXT, text("$.a")),
                call("url_extract_parameter", VARCHAR, TEXT, text("a")),
                call("url_extract_port", BIGINT, TEXT),
                call(ScanExpression.Call.TRY_CAST, DATE, TEXT)));
        for (long start : List.of(-3L, -1L, 0L, 1L, 3L, Long.MIN_VALUE, Long.MAX_VALUE)) {
            calls.add(call("substring", VARCHAR, TEXT, number(start)));
            calls.add(call("substring", VARCHAR, TEXT, number(start), number(2)));
            calls.add(call("substring", VARCHAR, TEXT, number(start), number(1 << 30)));
        }

        FlatArray texts = brokenTexts();
        for (ScanExpression.Call call : calls) {
            ScanFunction function = EngineFunction.bind(call, EVALUATOR).orElseThrow().function();
            assertThat(function.cannotFail(ANY_TEXT)).as("%s", call).isTrue();
            assertThatCode(() -> assertThat(function.apply(List.of(texts)).length()).isEqualTo(texts.length())).as("%s", call).doesNotThrowAnyException();
        }
    }

    /// Whole characters, pieces of them, and the punctuation of URLs and JSON.
    private static FlatArray brokenTexts()
    {
        List<String> pieces = List.of("61", "2f", "c3a9", "c3", "a9", "e282", "f09f9880", "f0", "ff", "25", "3f613d", "7b2261223a", "22", "7d", "3a");
        Random random = new Random(1);
        List<Scalar> texts = new ArrayList<>();
        for (int row = 0; row < 1500; row++) {
            String hex = random.ints(random.nextInt(12), 0, pieces.size()).mapToObj(pieces::get).collect(joining());
            texts.add(Scalar.of(Slices.wrappedBuffer(HexFormat.of().parseHex(hex))));
        }
        return ColumnArrays.of(PhysicalType.BINARY, texts);
    }

    @Test
    void testCallsThatMayFailAreNotTaken()
    {
        List<ScanExpression.Call> calls = List.of(
                call("split_part", VARCHAR, TEXT, text("/"), number(0)),
                call("split_part", VARCHAR, TEXT, text(""), number(1)),
                call("strpos", BIGINT, TEXT, text("a"), number(0)),
                call("substring", VARCHAR, TEXT, number(-1), number(Integer.MAX_VALUE)),
                call("regexp_extract", VARCHAR, TEXT, text("(a)"), number(2)),
                call("regexp_replace", VARCHAR, TEXT, text("a"), text("$1")),
                call("regexp_replace", VARCHAR, TEXT, text("a*"), text("b")),
                call("regexp_count", BIGINT, TEXT, text("\\b")),
                call("regexp_count", BIGINT, TEXT, text("(?=a)")),
                call("regexp_like", BOOLEAN, text("a"), TEXT),
                call(ScanExpression.Call.CAST, BIGINT, TEXT));
        for (ScanExpression.Call call : calls) {
            assertThat(EngineFunction.bind(call, EVALUATOR).filter(bound -> bound.function().cannotFail(ANY_TEXT))).as("%s", call).isEmpty();
        }
    }

    @Test
    void testEachValueIsInterpretedOnce()
    {
        AtomicInteger interpreted = new AtomicInteger();
        ConnectorExpressionEvaluator counting = (session, expression) -> bindings -> {
            interpreted.addAndGet(((Block) bindings.values().stream().collect(onlyElement()).getValue()).getPositionCount());
            return INTERPRETER.prepare(session, expression).tryEvaluate(bindings);
        };
        ScanFunction function = EngineFunction.bind(call("substring", VARCHAR, TEXT, number(2)), EngineEvaluator.of(counting, SESSION)).orElseThrow().function();

        function.apply(List.of(texts("ab", "cd", "ab")));
        ColumnArray results = function.apply(List.of(texts("cd", "ef", "ef", "ab")));
        assertThat(IntStream.range(0, 4).mapToObj(results::scalar)).containsExactlyElementsOf(IntStream.range(0, 4).mapToObj(texts("d", "f", "f", "b")::scalar).toList());
        assertThat(interpreted).hasValue(3);
    }

    private static FlatArray texts(String... values)
    {
        return ColumnArrays.of(PhysicalType.BINARY, Stream.of(values).map(value -> Scalar.of(utf8Slice(value))).toList());
    }

    private static ScanExpression number(long value)
    {
        return constant(BIGINT, value);
    }

    private static ScanExpression.Call call(String function, Type type, ScanExpression... arguments)
    {
        return new ScanExpression.Call(function, type, List.of(arguments));
    }
}
