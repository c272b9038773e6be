package io.qfc.benchmark.report;

import io.qfc.benchmark.harness.Figures;
import io.qfc.tools.console.TextTable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;

/// The saved suites of one revision, in a section for each of the settings under which they ran.
public final class Report
{
    private final Revision revision;
    private final Set<String> reusingSuites;
    /// Those with most suites come first, and among those the newest. The chart shows the first.
    private final List<Section> sections;

    /// @param suiteOrder the names of suites, in the order to show them
    /// @param reusingSuites the names of those whose figures rest on stored or cached results
    public Report(List<SuiteResult> results, List<String> suiteOrder, Set<String> reusingSuites)
    {
        this.reusingSuites = Set.copyOf(reusingSuites);
        checkArgument(results.stream().map(result -> result.revision().id()).distinct().count() == 1, "a report is of exactly one revision");
        revision = results.getFirst().revision();
        Map<Settings, List<SuiteResult>> bySettings = results.stream()
                .sorted(comparingInt(result -> suiteOrder.indexOf(result.suite())))
                .collect(groupingBy(SuiteResult::settings));
        sections = bySettings.entrySet().stream()
                .map(entry -> new Section(entry.getKey(), entry.getValue()))
                .sorted(comparing((Section section) -> section.suites().size()).thenComparing(Section::lastFinishedAt).reversed())
                .toList();
    }

    /// Writes `report.md`, and `chart.svg` if there is something to compare. Returns the former.
    public Path writeTo(Path directory)
            throws IOException
    {
        Path chart = directory.resolve("chart.svg");
        Section charted = sections.getFirst();
        if (charted.headlines().isEmpty()) {
            Files.deleteIfExists(chart);
        }
        else {
            Map<String, Double> firstTime = charted.only(suite -> !reusingSuites.contains(suite)).headlines();
            Files.writeString(chart, Chart.draw(charted.settings().catalogs(), firstTime, charted.only(reusingSuites::contains).headlines()));
        }
        return Files.writeString(directory.resolve("report.md"), toMarkdown());
    }

    public String toMarkdown()
    {
        StringBuilder text = new StringBuilder("# Benchmark of %s\n".formatted(revision.describe()));
        for (int index = 0; index < sections.size(); index++) {
            Section section = sections.get(index);
            text.append(sections.size() == 1 ? "\n## Settings\n\n" : "\n## Settings %s of %s\n\n".formatted(index + 1, sections.size()));
            text.append(section.settings().description()).append("\n\n");
            text.append(section.suiteTable()).append('\n');
            if (!section.headlines().isEmpty()) {
                text.append('\n').append(section.headlineTable()).append('\n');
            }
            section.tables().forEach(table -> text.append('\n').append(table.toMarkdown()));
        }
        return text.toString();
    }

    private record Section(Settings settings, List<SuiteResult> suites)
    {
        String lastFinishedAt()
        {
            return Collections.max(suites.stream().map(SuiteResult::finishedAt).toList());
        }

        Section only(Predicate<String> suiteNames)
        {
            return new Section(settings, suites.stream().filter(suite -> suiteNames.test(suite.suite())).toList());
        }

        List<Figures> tables()
        {
            return suites.stream().flatMap(suite -> suite.tables().stream()).toList();
        }

        /// The second catalog's ratios to the first. A table that lacks one of the two has a ratio of others, which is left out.
        Map<String, Double> headlines()
        {
            Map<String, Double> headlines = new LinkedHashMap<>();
            for (Figures table : tables()) {
                if (firstTwo(table.columns()).equals(firstTwo(settings.catalogs()))) {
                    headlines.putAll(table.headlines());
                }
            }
            return headlines;
        }

        TextTable suiteTable()
        {
            TextTable table = new TextTable(List.of("suite", "finished", "seconds"));
            suites.forEach(suite -> table.addRow(List.of(suite.suite(), suite.finishedAt(), Long.toString(suite.elapsedSeconds()))));
            return table;
        }

        TextTable headlineTable()
        {
            TextTable table = new TextTable(List.of("", settings.catalogs().get(1) + "/" + settings.catalogs().getFirst()));
            headlines().forEach((label, ratio) -> table.addRow(List.of(label, String.format(Locale.ROOT, "%.2f", ratio))));
            return table;
        }

        private static List<String> firstTwo(List<String> names)
        {
            return names.stream().limit(2).toList();
        }
    }
}
