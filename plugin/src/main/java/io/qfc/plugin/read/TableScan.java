package io.qfc.plugin.read;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import io.qfc.format.expression.RowPredicate;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.plugin.expression.BoundJoin;
import io.qfc.plugin.expression.ExpressionCompiler;
import io.qfc.plugin.expression.function.EngineEvaluator;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.SplitFile;
import io.qfc.plugin.rollup.BoundRollup;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/// A scan's plan, made ready to run on one node, where all its splits share it. Thread-safe.
public final class TableScan
{
    private final Plan.Scan plan;
    private final FileOpener opener;
    private final EngineEvaluator evaluator;
    private final List<BoundJoin> joins;
    private final ExpressionCompiler compiler;
    private final RowPredicate filter;
    private final DynamicFilterCompiler dynamicFilters;

    private final Supplier<List<BoundRollup>> rollups = Suppliers.memoize(() -> BoundRollup.declaredBy(definition()));
    private final Map<Integer, TableScan> laterJoinPasses = new ConcurrentHashMap<>();

    TableScan(Plan.Scan plan, FileOpener opener, EngineEvaluator evaluator, List<BoundJoin> joins)
    {
        this.plan = plan;
        this.opener = opener;
        this.evaluator = evaluator;
        this.joins = ImmutableList.copyOf(joins);
        this.compiler = new ExpressionCompiler(plan.table().definition(), evaluator, joins);
        this.filter = RowPredicate.and(List.of(compiler.compile(plan.filter()), compiler.joinFilter()));
        this.dynamicFilters = new DynamicFilterCompiler(compiler);
    }

    public Plan.Scan plan()
    {
        return plan;
    }

    public TableDefinition definition()
    {
        return plan.table().definition();
    }

    /// What the scan does, in the words that follow "Cannot" in its errors.
    public String activity()
    {
        return "read table " + plan.table().name();
    }

    public ExpressionCompiler compiler()
    {
        return compiler;
    }

    public List<BoundRollup> rollups()
    {
        return rollups.get();
    }

    public List<BoundJoin> joins()
    {
        return joins;
    }

    /// How many times each file has to be read. What statistics rule out for the first pass, they rule out for all.
    public int joinPassCount()
    {
        return BoundJoin.passCount(joins);
    }

    /// The memory of the joins' dimensions.
    public long lookupBytes()
    {
        return joins.stream().mapToLong(join -> join.lookup().retainedBytes()).sum();
    }

    /// The pushed filter and that of the joins, over the table's fields.
    public RowPredicate filter()
    {
        return filter;
    }

    public DynamicFilterCompiler dynamicFilters()
    {
        return dynamicFilters;
    }

    /// Opens a file for one thread. The caller closes it.
    public OpenFile open(SplitFile file)
    {
        return opener.open(inJoinPass(file.joinPass()), file);
    }

    /// This scan as one of the passes over a file sees it.
    public TableScan inJoinPass(int pass)
    {
        return pass == 0 ? this : laterJoinPasses.computeIfAbsent(pass, _ -> new TableScan(plan, opener, evaluator, BoundJoin.inPass(joins, pass)));
    }
}
