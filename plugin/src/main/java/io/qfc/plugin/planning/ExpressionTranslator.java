package io.qfc.plugin.planning;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import io.qfc.format.expression.Expression;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.diagnostics.DeclinedException;
import io.qfc.plugin.error.Cancellation;
import io.qfc.plugin.expression.ExpressionCompiler;
import io.qfc.plugin.expression.function.BoundFunction;
import io.qfc.plugin.expression.function.Concatenation;
import io.qfc.plugin.expression.function.EngineFunction;
import io.qfc.plugin.expression.function.ExactArithmetic;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.plan.ScanExpression;
import io.qfc.plugin.planning.statistics.SnapshotDistributions;
import io.qfc.plugin.read.SnapshotScan;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.expression.ConnectorExpression;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

import static io.trino.spi.type.BooleanType.BOOLEAN;
import static java.util.stream.Collectors.joining;

/// Translates the engine's expressions to a scan's, where a scan of one snapshot can compute them exactly, without failing,
/// and no slower than the engine.
final class ExpressionTranslator
{
    static final String STORE_THE_RESULT = "If the query needs it often, store its result in a column of its own.";

    private static final Set<String> COMPARISONS = Set.of("$equal", "$not_equal", "$less_than", "$less_than_or_equal", "$identical", "$between", "$in");

    /// The engine's interpreter takes about thirty times as long for a value as its compiled code takes for a row.
    private static final int MIN_ROWS_PER_INTERPRETED_VALUE = 30;
    /// So few values take no time to speak of, however few the rows.
    private static final int FREE_INTERPRETED_VALUES = 2000;
    /// What a remembered value and its result take besides their text.
    private static final int REMEMBERED_OVERHEAD_BYTES = 48;
    /// A scan sizes its batches by the stored columns. This is how much text a function may copy into each row from elsewhere.
    private static final int MAX_UNCOUNTED_BYTES = 1024;

    private final Snapshot snapshot;
    private final ExpressionConverter converter;
    private final CallRewriter rewriter;
    private final ExpressionCompiler compiler;
    private final SnapshotDistributions distributions;
    private final TextSizes textSizes;
    /// The calls that need no further look: the results of earlier steps, and the expressions of computed columns.
    private final Set<ScanExpression> admitted = Sets.newIdentityHashSet();

    ExpressionTranslator(ConnectorSession session, SnapshotScan scan, Map<String, ColumnHandle> assignments)
    {
        this.snapshot = scan.snapshot();
        this.converter = new ExpressionConverter(snapshot.definition(), assignments);
        this.rewriter = new CallRewriter(session);
        this.compiler = scan.tableScan().compiler();
        this.distributions = new SnapshotDistributions(scan);
        this.textSizes = new TextSizes(snapshot, compiler);
        for (ColumnHandle column : assignments.values()) {
            if (column instanceof QfcColumnHandle.Computed computed) {
                admitted.add(computed.expression());
            }
        }
    }

    ScanExpression translate(ConnectorExpression expression)
            throws DeclinedException
    {
        return admit(converter.convert(expression), false);
    }

    /// See [ExpressionConverter#column].
    Optional<QfcColumnHandle.FromFields> column(ConnectorExpression expression)
    {
        return converter.column(expression);
    }

    String describe(ConnectorExpression expression)
    {
        return converter.describe(expression);
    }

    /// Whether a translated expression is a condition or forms buckets, and so has few values or long runs.
    boolean isCoarse(ScanExpression expression)
    {
        return expression.type().equals(BOOLEAN) || (compiler.compile(expression) instanceof Expression.Call call && call.function().formsBuckets());
    }

    /// An expression with the same value, all of whose calls a scan can compute.
    private ScanExpression admit(ScanExpression expression, boolean onlyCompared)
            throws DeclinedException
    {
        Cancellation.checkNotInterrupted();
        if (!(expression instanceof ScanExpression.Call offered) || admitted.contains(expression)) {
            return expression;
        }
        List<ScanExpression> arguments = new ArrayList<>();
        for (ScanExpression argument : offered.arguments()) {
            arguments.add(admit(argument, COMPARISONS.contains(offered.function())));
        }

        ScanExpression result = admitCall(ExpressionConverter.checkSize(new ScanExpression.Call(offered.function(), offered.type(), arguments)), onlyCompared);
        admitted.add(result);
        return result;
    }

    private ScanExpression admitCall(ScanExpression.Call call, boolean onlyCompared)
            throws DeclinedException
    {
        Optional<ScanExpression> rewritten = rewriter.rewrite(call);
        if (rewritten.isPresent()) {
            return admit(rewritten.orElseThrow(), onlyCompared);
        }
        if (call.function().equals(ScanExpression.Call.TRY_CAST)) {
            try {
                return admit(new ScanExpression.Call(ScanExpression.Call.CAST, call.type(), call.arguments()), false);
            }
            catch (DeclinedException _) {
                // The cast may fail for some value, which only the engine's interpreter can turn into a null.
                return check(call, false);
            }
        }

        // Arithmetic on long decimals becomes arithmetic on short ones, whose result is then widened.
        ScanExpression.Call computed = check(ExactArithmetic.narrow(call).orElse(call), onlyCompared);
        return computed.type().equals(call.type()) ? computed : new ScanExpression.Call(ScanExpression.Call.CAST, call.type(), List.of(computed));
    }

    private ScanExpression.Call check(ScanExpression.Call call, boolean onlyCompared)
            throws DeclinedException
    {
        BoundFunction bound = compiler.tryBind(call).orElseThrow(() -> new DeclinedException("A scan does not compute %s.".formatted(signature(call)), STORE_THE_RESULT));
        // The list is a view, so statistics are computed only for a function that looks at them.
        List<ColumnStatistics> arguments = Lists.transform(bound.arguments(), this::statistics);
        if (!(onlyCompared ? bound.function().isSafeToCompare(arguments) : bound.function().cannotFail(arguments))) {
            throw new DeclinedException(
                    "The table's statistics do not prove that %s succeeds for every row.".formatted(signature(call)),
                    "Arithmetic on doubles cannot fail, so cast to double where that is exact enough. After importing files, run ANALYZE.");
        }
        if (bound.function() instanceof EngineFunction && !repeatsEnough(compiler.compile(bound.arguments().getFirst()))) {
            throw new DeclinedException("The values given to %s hardly repeat, so Trino computes it faster.".formatted(signature(call)), STORE_THE_RESULT);
        }
        boolean copiesText = call.storageType().physicalType() == PhysicalType.BINARY && bound.arguments().size() > 1;
        if (copiesText && textSizes.uncountedBytes(call) > MAX_UNCOUNTED_BYTES) {
            throw new DeclinedException("%s would copy a long constant, or a long value of a joined table, for each row.".formatted(signature(call)), "Nothing is needed.");
        }
        if (bound.function() instanceof Concatenation && textSizes.maxBytes(call) > Concatenation.MAX_RESULT_BYTES) {
            throw new DeclinedException(
                    "The table's statistics do not prove that %s stays within Trino's limit of a megabyte.".formatted(signature(call)),
                    "Keep very long text in a table of its own. Files that were imported, or written before release 2.0.0, lack the length of their longest text until they are rewritten.");
        }
        return call;
    }

    private boolean repeatsEnough(Expression argument)
    {
        double values = distributions.maxDistinct(argument);
        double rememberedBytes = values * (REMEMBERED_OVERHEAD_BYTES + 2 * distributions.averageBytes(argument).orElse(0));
        return values <= Math.max(FREE_INTERPRETED_VALUES, snapshot.rowCount() / MIN_ROWS_PER_INTERPRETED_VALUE) && 2 * rememberedBytes <= EngineFunction.MAX_REMEMBERED_BYTES;
    }

    private ColumnStatistics statistics(ScanExpression expression)
    {
        return compiler.compile(expression).statistics(snapshot::statisticsAt, snapshot.rowCount());
    }

    private static String signature(ScanExpression.Call call)
    {
        if (call.function().equals(ScanExpression.Call.CAST) || call.function().equals(ScanExpression.Call.TRY_CAST)) {
            return "the cast of %s to %s".formatted(call.arguments().getFirst().type().getDisplayName(), call.type().getDisplayName());
        }
        return call.arguments().stream().limit(4).map(argument -> argument.type().getBaseName()).collect(joining(", ", call.function().replace("$", "") + "(", ")"));
    }
}
