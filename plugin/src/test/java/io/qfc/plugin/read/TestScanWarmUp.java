package io.qfc.plugin.read;

import io.qfc.format.file.QfcFile;
import io.qfc.format.segment.ByteSource;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.util.List;

import static org.assertj.core.api.Assertions.assertThat;

final class TestScanWarmUp
{
    /// A filter that statistics could answer would warm up nothing.
    @Test
    void testEachFilterPassesSomeRows()
            throws IOException
    {
        ByteSource source = ScanWarmUp.generateFile();
        long allRows = QfcFile.open(source).rowCount();

        List<Long> rowCounts = ScanWarmUp.runRound(source);
        assertThat(rowCounts.getFirst()).isEqualTo(allRows);
        assertThat(rowCounts.subList(1, rowCounts.size())).isNotEmpty().allSatisfy(rows -> assertThat(rows).isStrictlyBetween(0L, allRows));
    }
}
