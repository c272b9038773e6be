package io.qfc.plugin.read;

import io.qfc.format.expression.RowPredicate;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.plugin.expression.ExpressionCompiler;
import io.qfc.plugin.expression.function.EngineEvaluator;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.SplitFile;

/// A scan's plan, made ready to run on one node, where all its splits share it. Thread-safe.
public final class TableScan
{
    private final Plan.Scan plan;
    private final FileOpener opener;
    private final ExpressionCompiler compiler;
    private final RowPredicate filter;
    private final DynamicFilterCompiler dynamicFilters;

    TableScan(Plan.Scan plan, FileOpener opener, EngineEvaluator evaluator)
    {
        this.plan = plan;
        this.opener = opener;
        this.compiler = new ExpressionCompiler(plan.table().definition(), evaluator);
        this.filter = compiler.compile(plan.filter());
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

    /// The pushed filter, over the table's fields.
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
        return opener.open(this, file);
    }
}
