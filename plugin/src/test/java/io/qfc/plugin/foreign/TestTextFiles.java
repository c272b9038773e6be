package io.qfc.plugin.foreign;

import com.github.luben.zstd.Zstd;
import io.trino.Session;
import io.trino.testing.QueryRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

import static io.qfc.plugin.error.QfcErrorCode.QFC_BAD_INPUT;
import static io.qfc.plugin.error.QfcErrorCode.QFC_LIMIT_EXCEEDED;
import static io.trino.spi.StandardErrorCode.COLUMN_NOT_FOUND;
import static io.trino.spi.StandardErrorCode.INVALID_ARGUMENTS;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

final class TestTextFiles
        extends AbstractForeignFilesTest
{
    private static final String CLEAN =
            """
            id,name,price,day,ok
            1,Zoë,1234.5,2026-01-31,true
            2,"a ""b"", c",0.25,2026-02-03,false
            3,C:\\new,,,
            """;
    private static final String CLEAN_ROWS = "id bigint, name varchar, price double, day date, ok boolean: [1, Zoë, 1234.5, 2026-01-31, true] [2, a \"b\", c, 0.25, 2026-02-03, false] [3, C:\\new, null, null, null]";

    static Stream<String> savedForms()
    {
        String semicolons = CLEAN.replace(",", ";").replace("; c", ", c");
        return Stream.of(
                CLEAN,
                "\uFEFF" + CLEAN.replace("\n", "\r\n"),
                CLEAN.replace("\n", "\r").strip(),
                semicolons.replace(";", "\t"),
                semicolons.replace(";", "|"),
                "sep=;\n" + semicolons.replace("1234.5", "1.234,5").replace("0.25", "0,25").replace("2026-01-31", "31.01.2026").replace("2026-02-03", "3.2.2026"),
                CLEAN.replace("1234.5", "\"1,234.50\"").replace("2026-01-31", "1/31/2026").replace("2026-02-03", "2/3/2026").replace("true", "TRUE"),
                CLEAN.replace("2026-01-31", "31/01/2026").replace("2026-02-03", "03/02/2026"),
                CLEAN.replace("2026-01-31", "\"January 31, 2026\"").replace("2026-02-03", "Feb 3 2026"),
                "Sales report,,,,\nExported:,2026-03-01,,,\n,,,,\n" + CLEAN.replace("\n2", "\n,,,,\n\n2") + "\n\n",
                "Sales report\n\n" + CLEAN.replace("id,name,price", " ID ,Name\u00A0, price"),
                CLEAN.replace("\n", ",\n"),
                "," + CLEAN.strip().replace("\n", "\n,"),
                semicolons.replace(";", ", "),
                "\"" + semicolons.replace("\"a", "a").replace("c\"", "c").strip().replace(";", "\",\"").replace("\n", "\"\n\"") + "\"");
    }

    @ParameterizedTest
    @MethodSource("savedForms")
    void testSavedFormsReadLikeTheCleanFile(String text)
    {
        assertThat(read(file("sales.csv", text))).isEqualTo(CLEAN_ROWS);
    }

    @Test
    void testCompressionAndEncoding()
            throws IOException
    {
        ByteArrayOutputStream gzip = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(gzip)) {
            out.write(CLEAN.getBytes(UTF_8));
        }
        assertThat(read(write(newFolder().resolve("a.CSV.gz"), gzip.toByteArray()))).isEqualTo(CLEAN_ROWS);
        assertThat(read(write(newFolder().resolve("a.txt.zst"), Zstd.compress(CLEAN.getBytes(UTF_8))))).isEqualTo(CLEAN_ROWS);
        assertRefused(QFC_BAD_INPUT, "a.csv.gz cannot be decompressed", write(newFolder().resolve("a.csv.gz"), Arrays.copyOf(gzip.toByteArray(), 40)));
        assertRefused(QFC_BAD_INPUT, "a.csv.bz2 cannot be decompressed: only gzip and zstd", file("a.csv.bz2", CLEAN).getParent());

        Path windows = write(newFolder().resolve("a.csv"), CLEAN.getBytes(Charset.forName("windows-1252")));
        assertRefused(QFC_BAD_INPUT, "a.csv, line 2, column 'name': the bytes are not valid text. Name the file's character set in the argument encoding", windows);
        assertThat(read(windows, "encoding => 'windows-1252'")).isEqualTo(CLEAN_ROWS);
        Path wide = write(newFolder().resolve("a.csv"), CLEAN.getBytes(UTF_16));
        assertRefused(QFC_BAD_INPUT, "the argument encoding", wide);
        assertThat(read(wide, "encoding => 'utf-16'")).isEqualTo(CLEAN_ROWS);
    }

    @Test
    void testValuesStayExact()
    {
        assertThat(read(file("a.csv", "zip,big,fine,huge,phone,text,missing\n007,12345678901234567890,0.12345678901234567891,%s,+4930123456,\"x\ny\",NA\n1,1,1,1,1,\"\",1\n".formatted("9".repeat(39)))))
                .isEqualTo("zip varchar, big decimal(38,0), fine decimal(38,20), huge varchar, phone varchar, text varchar, missing varchar: " +
                        "[007, 12345678901234567890, 0.12345678901234567891, %s, +4930123456, x\ny, NA] [1, 1, 1.00000000000000000000, 1, 1, , 1]".formatted("9".repeat(39)));
        assertThat(read(file("a.csv", "a,b,c,d\n2026-01-02T03:04:05.678,1/13/2026 3:04 PM,2026-01-02 03:04:05+01,NaN\n2026-01-02,1/2/2026 0:00,2026-01-02T03:04:05.000000001Z,1e3\n")))
                .isEqualTo("a timestamp(6), b timestamp(6), c timestamp(9) with time zone, d double: " +
                        "[2026-01-02T00:00, 2026-01-02T00:00, 2026-01-02T03:04:05.000000001Z[UTC], 1000.0] [2026-01-02T03:04:05.678, 2026-01-13T15:04, 2026-01-02T03:04:05+01:00, NaN]");
    }

    @Test
    void testNames()
    {
        assertThat(read(file("a.csv", "1,x\n2,y\n"))).isEqualTo("column1 bigint, column2 varchar: [1, x] [2, y]");
        assertThat(read(file("a.csv", ",a,A,a_2\n0,1,2,3\n"))).isEqualTo("column1 bigint, a bigint, a_3 bigint, a_2 bigint: [0, 1, 2, 3]");
        assertThat(read(file("a.csv", "a,b\n"))).isEqualTo("a varchar, b varchar: ");
        assertThat(read(file("a.csv", "only\nx y\n\n\\N\n"))).isEqualTo("only varchar: [null] [x y]");
    }

    @Test
    void testAmbiguityNamesTheArgument()
    {
        Path dates = file("a.csv", "day\n03/04/2026\n");
        assertRefused(QFC_BAD_INPUT, "column 'day': '03/04/2026' may have its day or its month first. Set the argument date_format to 'd/M/yyyy' or 'M/d/yyyy'", dates);
        assertThat(read(dates, "date_format => 'M/d/yyyy'")).isEqualTo("day date: [2026-03-04]");
        assertThat(read(dates, "columns => DESCRIPTOR(day varchar)")).isEqualTo("day varchar: [03/04/2026]");
        assertThat(read(file("a.csv", "a,b\n03/04/2026,13/04/2026\n"))).isEqualTo("a date, b date: [2026-04-03, 2026-04-13]");
        assertRefused(QFC_BAD_INPUT, "has a year of two digits", file("a.csv", "day\n1/31/26\n"));

        Path numbers = file("a.csv", "a;n\nx;1.234\n");
        assertRefused(QFC_BAD_INPUT, "column 'n': '1.234' may have a decimal separator or one of thousands. Set the argument decimal_separator", numbers);
        assertThat(read(numbers, "decimal_separator => ','")).isEqualTo("a varchar, n bigint: [x, 1234]");

        Path years = file("a.csv", "land,2024,2025\nx,1,2\n");
        assertRefused(QFC_BAD_INPUT, "Set the argument header", years);
        assertThat(read(years, "header => true")).isEqualTo("land varchar, 2024 bigint, 2025 bigint: [x, 1, 2]");
    }

    @Test
    void testArguments()
    {
        Path file = file("data", "# one, two, three\nn:m:t\n007:NA:\"x\n");
        assertThat(read(file, "format => 'csv'", "separator => ':'", "skip_lines => 1", "quote => ''", "null_text => 'NA'", "columns => DESCRIPTOR(n tinyint, m decimal(4, 1))"))
                .isEqualTo("n tinyint, m decimal(4,1), t varchar: [7, null, \"x]");
        Path clean = file("a.csv", CLEAN);
        assertRefused(COLUMN_NOT_FOUND, "has no column 'cost'", clean, "columns => DESCRIPTOR(cost double)");
        assertRefused(QFC_BAD_INPUT, "line 3, column 'price': '0.25' does not fit the type decimal(5,1)", clean, "columns => DESCRIPTOR(price decimal(5, 1))");
        for (String argument : List.of("separator => 'ab'", "encoding => 'klingon'", "date_format => 'dd/mm/yyyy'", "format => 'xls'", "skip_lines => -1", "columns => DESCRIPTOR(price)")) {
            assertRefused(INVALID_ARGUMENTS, "The argument " + argument.split(" ")[0], clean, argument);
        }
        assertThat(query(select(root.resolve("../elsewhere.csv")))).failure().hasMessageContaining("it leads outside qfc.external-locations");
    }

    @Test
    void testBadInput()
    {
        assertRefused(QFC_BAD_INPUT, "a.csv, line 4: the row has 1 cells, but the table has 2 columns", file("a.csv", "a,b\n1,2\n3,4\n5\n"));
        assertRefused(QFC_BAD_INPUT, "a.csv, line 2: the row has 3 cells", file("a.csv", "a,b\n1,2,3\n4,5\n"));
        assertRefused(QFC_BAD_INPUT, "a.csv, line 2: the row has 2 cells", file("a.csv", "value\n1,5\n2,5\n"));
        assertRefused(QFC_BAD_INPUT, "set the argument separator or the argument skip_lines", file("a.csv", "tags\na;b\nc;d\n"));
        assertRefused(QFC_BAD_INPUT, "a.csv, line 3: in cell 2: Unclosed quoted field", file("a.csv", "a,b\n1,2\n3,\"x\n4,y\n"));
        assertRefused(QFC_BAD_INPUT, "is empty", file("a.csv", ""));
        assertRefused(QFC_LIMIT_EXCEEDED, "a.csv, line 2: the record is longer than the limit of 8000000 characters", file("a.csv", "a\n\"" + "x".repeat(8_100_000)));
        assertRefused(QFC_LIMIT_EXCEEDED, "more columns than the limit of 5000", file("a.csv", "a,".repeat(6000)));
    }

    /// The files share the sample, so with many of them it soon ends.
    @Test
    void testFaultPastTheSampleLoadsNothing()
    {
        Path folder = newFolder();
        IntStream.range(0, 300).forEach(index -> write(folder.resolve(index + ".csv"), "n\n1\n".getBytes(UTF_8)));
        for (String late : List.of("x", "007", "1.5")) {
            write(folder.resolve("late.csv"), ("n\n" + "12345\n".repeat(6000) + late + "\n").getBytes(UTF_8));
            String message = "late.csv, line 6002, column 'n': '%s' does not fit the type bigint".formatted(late);
            assertThat(query("CREATE TABLE never AS " + select(folder))).failure().hasErrorCode(QFC_BAD_INPUT).hasMessageContaining(message);
        }
        assertThat(query("CALL system.import_files('tpch', 'never', '%s')".formatted(folder))).failure().hasErrorCode(QFC_BAD_INPUT);
        assertThat(getQueryRunner().tableExists(getSession(), "never")).isFalse();

        assertUpdate("CALL system.import_files('tpch', 'imported', '%s', 'n double')".formatted(folder));
        assertThat(query("SELECT count(*), min(n) FROM imported")).matches("VALUES (BIGINT '6301', 1e0)");
    }

    @Test
    void testSeparatorsPastTheSample()
    {
        Path folder = newFolder();
        IntStream.range(0, 300).forEach(index -> write(folder.resolve(index + ".csv"), "price;n\n1;1\n".getBytes(UTF_8)));
        String maximum = "SELECT max(n) FROM " + relation(folder);

        write(folder.resolve("late.csv"), ("price;n\n" + "1,50;3\n".repeat(6000) + "1,50;2.000\n").getBytes(UTF_8));
        assertThat(computeScalar(maximum)).isEqualTo(2000L);

        for (String late : List.of("2.000", "1,250")) {
            write(folder.resolve("late.csv"), ("price;n\n" + "1;3333\n".repeat(6000) + "1;" + late + "\n").getBytes(UTF_8));
            assertThat(query(maximum)).failure().hasMessageContaining("line 6002, column 'n': '%s' may have a decimal separator or one of thousands".formatted(late));
        }
    }

    @Test
    void testDateFormatHoldsWhereTheSampleIsEmpty()
    {
        Path folder = newFolder();
        IntStream.range(0, 300).forEach(index -> write(folder.resolve(index + ".csv"), "n,closed\n1,\n".getBytes(UTF_8)));
        write(folder.resolve("late.csv"), ("n,closed\n" + "12345,\n".repeat(6000) + "1,2026-03-04\n").getBytes(UTF_8));
        assertThat(computeScalar("SELECT max(closed) FROM " + relation(folder, "columns => DESCRIPTOR(closed date)", "date_format => 'yyyy-dd-MM'"))).hasToString("2026-04-03");
    }

    @Test
    void testFirstRowIsNeitherLostNorAdded()
    {
        assertThat(read(file("a.csv", "1,\\N\n2,5\n"))).isEqualTo("column1 bigint, column2 bigint: [1, null] [2, 5]");
        assertThat(read(file("a.csv", "1,NA\n2,5\n"), "null_text => 'NA'")).isEqualTo("column1 bigint, column2 bigint: [1, null] [2, 5]");
        assertThat(read(file("a.csv", "product,2026-01-01\nlamp,5\n"))).isEqualTo("product varchar, 2026-01-01 bigint: [lamp, 5]");
        assertRefused(QFC_BAD_INPUT, "Set the argument header", file("a.csv", "country,2024\nFR,5\n"));
        assertThat(read(file("a.csv", "DE,2024\nFR,2025\n"))).isEqualTo("column1 varchar, column2 bigint: [DE, 2024] [FR, 2025]");
    }

    @Test
    void testTimeThatTheClocksSkipped()
    {
        assertRefused(QFC_BAD_INPUT, "line 2, column 'at'", file("a.csv", "at\n2026-03-29 02:30:00 Europe/Berlin\n"));
        assertThat(read(file("a.csv", "at\n2026-03-29 03:30:00 Europe/Berlin\n"))).contains("03:30+02:00");
    }

    @Test
    void testFolderFillsInForFilesThatLackItsColumn()
    {
        Path folder = newFolder();
        write(folder.resolve("year=2025/a.csv"), "n\n1\n".getBytes(UTF_8));
        write(folder.resolve("year=2026/b.csv"), "n,year\n2,2027\n".getBytes(UTF_8));
        assertThat(read(folder)).isEqualTo("n bigint, year bigint: [1, 2025] [2, 2027]");
    }

    @Test
    void testObjectWithTooManyFieldsInAll()
    {
        String leaf = IntStream.range(0, 80).mapToObj("\"k%s\": 1"::formatted).collect(joining(", ", "{", "}"));
        String tree = IntStream.range(0, 80).mapToObj(key -> "\"k%s\": %s".formatted(key, leaf)).collect(joining(", ", "{\"tree\": {", "}}"));
        assertThat(read(file("a.json", tree))).startsWith("tree json:");
    }

    @Test
    void testFoldersUniteByName()
    {
        Path folder = newFolder();
        write(folder.resolve("day=2026-01-01/city=New%20York/a.csv"), "n,s\n1,x\n".getBytes(UTF_8));
        write(folder.resolve("day=2026-01-02/city=__HIVE_DEFAULT_PARTITION__/b.tsv"), "extra\tN\ntrue\t2.5\n".getBytes(UTF_8));
        write(folder.resolve("_tmp/c.csv"), "junk".getBytes(UTF_8));
        assertThat(read(folder)).isEqualTo("n double, s varchar, extra boolean, day date, city varchar: [1.0, x, null, 2026-01-01, New York] [2.5, null, true, 2026-01-02, null]");

        write(folder.resolve("day=2026-01-03/e.csv"), "n\n1\n".getBytes(UTF_8));
        assertThat(query("SELECT n FROM %s WHERE day = DATE '2026-01-03'".formatted(relation(folder)))).matches("VALUES 1e0");

        write(folder.resolve("d.json"), "{\"j\": 1}".getBytes(UTF_8));
        assertRefused(INVALID_ARGUMENTS, "has files of the formats [csv, json]. Choose one with the argument format", folder);
        assertThat(read(folder, "format => 'json'")).isEqualTo("j bigint: [1]");
    }

    @Test
    void testJson()
    {
        String first = "{\"Id\": 1, \"t\": \"2026-01-02\", \"mixed\": 1776, \"o\": {\"a\": [1, 2.5]}, \"any\": [1], \"code\": \"12\", \"big\": 12345678901234567890}";
        String second = "{\"id\": 2, \"mixed\": \"x\", \"o\": {\"b\": true}, \"any\": {\"k\": 1}, \"t\": null}";
        String rows = "id bigint, t date, mixed varchar, o row(\"a\" array(double), \"b\" boolean), any json, code varchar, big decimal(38,0): " +
                "[1, 2026-01-02, 1776, [[1.0, 2.5], null], [1], 12, 12345678901234567890] [2, null, x, [null, true], {\"k\":1}, null, null]";
        assertThat(read(file("a.jsonl", first + "\r\n\r\n" + second))).isEqualTo(rows);
        assertThat(read(file("a.json", "\uFEFF[\n" + first + ",\n" + second.replace(", ", ",\n") + "\n]"))).isEqualTo(rows);
        assertThat(read(file("a.json", "{\"m\": {\"A\": 1, \"a\": 2}}"), "columns => DESCRIPTOR(m map(varchar, integer), later date)")).isEqualTo("m map(varchar, integer), later date: [{A=1, a=2}, null]");

        assertRefused(QFC_BAD_INPUT, "a.jsonl, line 2: at character", file("a.jsonl", first + "\n{\"id\": }"));
        assertRefused(QFC_BAD_INPUT, "a.json, line 1: a row must be a JSON object", file("a.json", "[1, 2]"));
        assertRefused(QFC_BAD_INPUT, "Duplicate field", file("a.json", "{\"a\": 1, \"a\": 2}"));
        assertRefused(QFC_BAD_INPUT, "end-of-input", file("a.json", "[" + first));
        assertRefused(QFC_LIMIT_EXCEEDED, "nesting depth", file("a.json", "{\"a\": " + "[".repeat(100_000)));
        String padding = "{\"a\": \"%s\"}\n".formatted("x".repeat(1 << 20));
        assertRefused(QFC_BAD_INPUT, "line 6: the key 'b' is not among those of the sample", file("a.jsonl", padding.repeat(5) + "{\"b\": 1}"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void testSplitsCutOnlyBetweenRecords(String lineEnd)
    {
        Random random = new Random(1);
        List<String> cells = List.of("plain", "5\" pipe", "\"two\nlines, é\"", "\"\"\"\n7,\"\"\n\"", "");
        String body = IntStream.range(0, 300).mapToObj(id -> id + "," + cells.get(random.nextInt(cells.size())) + "\n").collect(joining());
        String text = ("\uFEFFTitle\nid,s\n" + body).replace("\n", lineEnd);
        Path csv = file("a.csv", text);
        Path json = file("a.jsonl", IntStream.range(0, 300).mapToObj("{\"id\": %s}"::formatted).collect(joining(lineEnd)));
        Session small = Session.builder(getSession()).setCatalogSessionProperty("qfc", "max_split_size", "100B").build();
        for (Path file : List.of(csv, json)) {
            QueryRunner.MaterializedResultWithPlan cut = getQueryRunner().executeWithPlan(small, select(file));
            assertThat(cut.result().getMaterializedRows()).hasSize(300).containsExactlyInAnyOrderElementsOf(getQueryRunner().execute(select(file)).getMaterializedRows());
            assertThat(getQueryRunner().getCoordinator().getQueryManager().getFullQueryInfo(cut.queryId()).getQueryStats().getTotalDrivers()).isGreaterThan(20);
        }
        assertThat(query(small, select(file("a.csv", text + "x,y" + lineEnd), "columns => DESCRIPTOR(id bigint)"))).failure()
                .hasMessageContaining("line %s, column 'id'".formatted(text.lines().count() + 1));
    }
}
