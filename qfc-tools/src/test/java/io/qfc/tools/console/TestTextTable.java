package io.qfc.tools.console;

import org.junit.jupiter.api.Test;

import java.util.List;

import static org.assertj.core.api.Assertions.assertThat;

final class TestTextTable
{
    @Test
    void testAlignsNumbersRightAndDefusesEscapes()
    {
        TextTable table = new TextTable(List.of("name", "total"));
        table.addRow(List.of("a", "-1.5"));
        table.addRow(List.of("\u001b[2Jb\n", "7"));
        assertThat(table).hasToString(
                """
                | name   | total |
                |--------|------:|
                | a      |  -1.5 |
                | ?[2Jb? |     7 |""");
    }
}
