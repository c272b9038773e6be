package io.qfc.benchmark.harness;

import com.fasterxml.jackson.databind.json.JsonMapper;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.util.List;

import static org.assertj.core.api.Assertions.assertThat;

final class TestMeasurements
{
    @Test
    void testMediansRatiosAndGeometricMean()
    {
        Measurements measurements = new Measurements(List.of("us", "them"));
        add(measurements, "a", "us", 2, 900, 1);
        add(measurements, "a", "them", 4, 4, 5);
        add(measurements, "b", "us", 8, 8, 8);
        add(measurements, "b", "them", 64, 1, 70);
        assertThat(measurements.medians("time", Cost::wallMillis).withGeometricMean().figures().toMarkdown()).isEqualTo(
                """
                ### time

                |                |  us | them | them/us |
                |----------------|----:|-----:|--------:|
                | a              | 2.0 |  4.0 |    2.00 |
                | b              | 8.0 | 64.0 |    8.00 |
                | geometric mean | 4.0 | 16.0 |    4.00 |
                """);
        assertThat(measurements.summedMedians("time", Cost::wallMillis, _ -> "all").figures().toMarkdown()).contains("| all | 10.0 | 68.0 |    6.80 |");
    }

    @Test
    void testConnectorThreadsCountAsCpu()
            throws IOException
    {
        String queryStats =
                """
                {"totalCpuTime": "1.50s", "planningTime": "7.00ms", "operatorSummaries": [
                  {"operatorType": "TableScanOperator", "addInputCpu": "1.00ms", "getOutputCpu": "20.00ms", "finishCpu": "0.00ns",
                   "connectorMetrics": {"qfcWorkerCpuNanos": {"total": 300000000}}},
                  {"operatorType": "AggregationOperator", "addInputCpu": "1.00s", "getOutputCpu": "0.00ns", "finishCpu": "0.00ns", "connectorMetrics": {}}]}
                """;
        assertThat(Cost.of(5, new JsonMapper().readTree(queryStats))).isEqualTo(new Cost(5, 1800, 321, 7));
    }

    private static void add(Measurements measurements, String query, String catalog, double... wallMillis)
    {
        for (double millis : wallMillis) {
            measurements.add(query, catalog, new Cost(millis, 0, 0, 0));
        }
    }
}
