package io.qfc.benchmark.harness;

import com.fasterxml.jackson.databind.JsonNode;
import io.airlift.units.Duration;

import java.util.List;
import java.util.Set;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

/// What one run of a query cost. Both CPU figures include the connector's own threads, which the engine does not count.
///
/// @param wallMillis from sending the query to reading its last row
/// @param cpuMillis of all tasks; planning, garbage collection and compilation are not in it
/// @param scanCpuMillis of the operators that read tables, with the filters and projections fused into them
public record Cost(double wallMillis, double cpuMillis, double scanCpuMillis, double planningMillis)
{
    private static final String WORKER_CPU_METRIC = "qfcWorkerCpuNanos";
    private static final Set<String> SCAN_OPERATORS = Set.of("TableScanOperator", "ScanFilterAndProjectOperator");
    private static final List<String> OPERATOR_CPU_FIELDS = List.of("addInputCpu", "getOutputCpu", "finishCpu");

    /// @param queryStats that member of Trino's final query information
    static Cost of(double wallMillis, JsonNode queryStats)
    {
        double workerMillis = 0;
        double scanMillis = 0;
        for (JsonNode operator : queryStats.required("operatorSummaries")) {
            JsonNode workerCpu = operator.required("connectorMetrics").path(WORKER_CPU_METRIC);
            if (!workerCpu.isMissingNode()) {
                workerMillis += workerCpu.required("total").asLong() / 1e6;
            }
            if (SCAN_OPERATORS.contains(operator.required("operatorType").asText())) {
                scanMillis += OPERATOR_CPU_FIELDS.stream().mapToDouble(field -> millis(operator, field)).sum();
            }
        }
        return new Cost(wallMillis, millis(queryStats, "totalCpuTime") + workerMillis, scanMillis + workerMillis, millis(queryStats, "planningTime"));
    }

    private static double millis(JsonNode parent, String field)
    {
        return Duration.valueOf(parent.required(field).asText()).getValue(MILLISECONDS);
    }
}
