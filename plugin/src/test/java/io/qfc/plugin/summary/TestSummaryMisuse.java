package io.qfc.plugin.summary;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Sets;
import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.type.StateKind;
import io.qfc.plugin.type.StateNames;
import io.qfc.plugin.type.StateType;
import io.qfc.plugin.type.StateTypes;
import io.trino.metadata.InternalFunctionBundle;
import io.trino.spi.TrinoException;
import io.trino.spi.type.Type;
import io.trino.sql.PlannerContext;
import io.trino.sql.analyzer.TypeDescriptorProvider;
import io.trino.sql.planner.TestingPlannerContext;
import org.junit.jupiter.api.Test;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

import static io.trino.spi.StandardErrorCode.FUNCTION_NOT_FOUND;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static org.assertj.core.api.Assertions.assertThat;

final class TestSummaryMisuse
        extends AbstractQfcTest
{
    private static final String NO_STATE = "The last argument must name the type of state to build, as in summary_agg(x, CAST(NULL AS kll(200)))";

    @Test
    void testSentences()
    {
        assertExplained("summary_agg('text', CAST(NULL AS kll(200)))", "(varchar(4), kll(200)) for function summary_agg. State of type kll(200) is built from a number");
        assertExplained("summary_agg(1e0, CAST(NULL AS exact_sum_bigint))", "State of type exact_sum_bigint is built from an integer");
        assertExplained("summary_agg(1, CAST(NULL AS exact_rate))", "is built from a number and then a timestamp of precision 6 or less");
        assertExplained("summary_agg(1, CAST(NULL AS hydra_kll(200, 16)))", "is built from a group and then a number");
        assertExplained("summary_agg(1, 2, CAST(NULL AS hll(12)))", "is built from a value of a comparable type");
        assertExplained("summary_agg(CAST(NULL AS hll(12)), CAST(NULL AS hll(12)))", "To combine states, use summary_merge");
        assertExplained("summary_agg(1)", NO_STATE);
        assertExplained("summary_agg(1, 'kll(200)')", NO_STATE);
        assertExplained("summary_agg(1, NULL)", NO_STATE);
        assertExplained("summary_agg(CAST(NULL AS kll(200)), 1)", NO_STATE);
        assertExplained("summary_merge(X'00')", "It takes summary state, which summary_agg builds from values and CAST makes from its bytes");
    }

    /// The check restates the signatures and Trino's coercions, so it is held against both.
    @Test
    void testCheckAgreesWithSignatures()
    {
        PlannerContext unchecked = withoutChecks();
        List<Type> types = Stream.of(
                        "unknown; boolean; tinyint; bigint; real; double; number; decimal(5,1); decimal(38,0); varchar(3); char(2); date",
                        "timestamp(3); timestamp(9); timestamp(3) with time zone; timestamp(9) with time zone; row(a integer); hll(12)")
                .flatMap(Splitter.on("; ")::splitToStream)
                .map(unchecked.getTypeManager()::fromSqlType)
                .toList();
        int refused = 0;
        for (StateKind kind : StateKind.ALL) {
            StateType state = kind.example();
            List<InputType> expected = InputType.inputsOf(state);
            List<List<Type>> calls = new ArrayList<>(List.of(List.of(DOUBLE), List.of(DOUBLE, DATE)));
            for (Type type : types) {
                calls.addAll(expected.size() == 1 ? List.of(List.of(type)) : List.of(List.of(DOUBLE, type), List.of(type, DATE)));
            }
            for (List<Type> inputs : calls) {
                List<Type> arguments = ImmutableList.<Type>builder().addAll(inputs).add(state).build();
                boolean matches = matchesSignature(unchecked, arguments);
                assertThat(InputType.acceptAll(expected, inputs)).as("summary_agg%s", arguments).isEqualTo(matches);
                assertThat(matchesSignature(getQueryRunner().getPlannerContext(), arguments)).as("summary_agg%s", arguments).isEqualTo(matches);
                refused += matches ? 0 : 1;
            }
        }
        assertThat(refused).isGreaterThan(StateKind.ALL.size());
    }

    private static PlannerContext withoutChecks()
    {
        TestingPlannerContext.Builder context = TestingPlannerContext.plannerContextBuilder();
        StateTypes.fixedTypes().forEach(context::addType);
        StateTypes.parametricTypes().forEach(context::addParametricType);
        return context.addFunctions(InternalFunctionBundle.extractFunctions(Sets.difference(SummaryFunctions.all(), AggregateMisuse.OVERLOADS))).build();
    }

    private static boolean matchesSignature(PlannerContext context, List<Type> arguments)
    {
        try {
            context.getMetadata().resolveBuiltinFunction("summary_agg", TypeDescriptorProvider.fromTypes(arguments));
            return true;
        }
        catch (TrinoException e) {
            assertThat(e.getErrorCode()).isEqualTo(FUNCTION_NOT_FOUND.toErrorCode());
            return false;
        }
    }

    @Test
    void testStoredNamesBecomeSqlNames()
    {
        for (StateKind kind : StateKind.ALL) {
            StateType type = kind.example();
            assertThat(StateNames.sqlName(type.state().toString())).isEqualTo(type.getDisplayName());
        }
        assertThat(StateNames.sqlName("ddsketch(0.0001)")).isEqualTo("ddsketch(100)");
        assertThat(StateNames.sqlName("new(999999999, 999999999, 999999999, 0, 1)")).isEqualTo("new(999999999, 999999999, 999999999, 0, 1)");
        assertThat(query("SELECT CAST(CAST(summary_agg(1, CAST(NULL AS exact_sum_bigint)) AS varbinary) AS reservoir_double(5))")).failure()
                .hasMessageEndingWith("the state is of type exact_sum_bigint, not reservoir_double(5)");
        assertThat(query("SELECT summary_agg(-1, CAST(NULL AS model_lognormal))")).failure().hasMessageContaining("model_lognormal needs values above 0");
    }

    private void assertExplained(String call, String ending)
    {
        // The error comes from the analysis, and does not wait for a row
        assertThat(query("EXPLAIN (TYPE VALIDATE) SELECT " + call)).failure().hasErrorCode(FUNCTION_NOT_FOUND).hasMessageEndingWith(ending);
    }
}
