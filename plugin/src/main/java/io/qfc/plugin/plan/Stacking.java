package io.qfc.plugin.plan;

/// What the engine may offer on top of a [Plan], and which plans can take it. An offer applies to a plan's output, so it
/// can be taken only if it is an operator above the plan or means the same when it is moved down into the scan.
public enum Stacking
{
    FILTER,
    PROJECTION,
    /// As the large side.
    JOIN,
    AGGREGATION,
    TOP_N,
    LIMIT,
    BUCKETS;

    public boolean isAllowedOn(Plan plan)
    {
        return switch (plan) {
            case Plan.Scan scan -> switch (this) {
                case FILTER, PROJECTION, JOIN, LIMIT, BUCKETS -> true;
                // The splits of these two take files from any bucket. Those of an aggregation also take statistics, which have no path.
                case TOP_N -> scan.buckets().isEmpty();
                case AGGREGATION -> scan.buckets().isEmpty() && scan.filter().paths().isAll();
            };
            case Plan.Aggregate aggregate -> switch (this) {
                // A test of the keys drops whole groups, and so may come first. Without keys there is a row whatever is dropped.
                case FILTER -> !aggregate.keys().isEmpty();
                case TOP_N, LIMIT -> true;
                case PROJECTION, JOIN, AGGREGATION, BUCKETS -> false;
            };
            // These two leave rows out, so nothing may move beneath them that changes which rows there are.
            // A second one of the same kind replaces the first, if it asks for fewer of the same rows.
            case Plan.TopN topN -> switch (this) {
                case TOP_N -> true;
                case PROJECTION -> isAllowedOn(topN.source());
                case FILTER, JOIN, AGGREGATION, LIMIT, BUCKETS -> false;
            };
            case Plan.Limit limit -> switch (this) {
                case LIMIT -> true;
                case PROJECTION, BUCKETS -> isAllowedOn(limit.source());
                case FILTER, JOIN, AGGREGATION, TOP_N -> false;
            };
        };
    }
}
