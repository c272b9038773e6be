package io.qfc.benchmark.report;

import com.google.common.xml.XmlEscapers;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/// Draws, as SVG, how many times faster or smaller the first catalog is than the second, for each summary row of a report.
final class Chart
{
    private static final int LABEL_WIDTH = 400;
    private static final int BAR_WIDTH = 300;
    private static final int RATIO_WIDTH = 70;
    private static final int ROW_HEIGHT = 26;
    private static final int MARGIN = 16;

    private final StringBuilder body = new StringBuilder();
    private int y = MARGIN;

    private Chart() {}

    /// Figures that rest on stored or cached results are drawn apart, on a scale of their own.
    ///
    /// @param firstTime ratios by label
    /// @param reusing the same
    static String draw(List<String> catalogs, Map<String, Double> firstTime, Map<String, Double> reusing)
    {
        Chart chart = new Chart();
        chart.addPanel("How many times better %s is than %s (the line marks a tie)".formatted(catalogs.get(0), catalogs.get(1)), firstTime, "#2b6cb0");
        chart.addPanel("The same with rollups, or with the result cache", reusing, "#2f855a");
        return """
               <svg xmlns='http://www.w3.org/2000/svg' width='%s' height='%s' font-family='sans-serif' font-size='14'>
               <rect width='100%%' height='100%%' fill='white'/>
               %s</svg>
               """.formatted(LABEL_WIDTH + BAR_WIDTH + RATIO_WIDTH, chart.y, chart.body);
    }

    private void addPanel(String title, Map<String, Double> ratios, String colour)
    {
        if (ratios.isEmpty()) {
            return;
        }
        append("<text x='%s' y='%s' font-weight='bold'>%s</text>", MARGIN, y + 10, title);
        y += ROW_HEIGHT;

        int top = y;
        double unit = BAR_WIDTH / Math.max(1, Collections.max(ratios.values()));
        for (Map.Entry<String, Double> ratio : ratios.entrySet()) {
            double width = ratio.getValue() * unit;
            append("<text x='%s' y='%s' text-anchor='end'>%s</text>", LABEL_WIDTH - 8, y + 15, XmlEscapers.xmlContentEscaper().escape(ratio.getKey()));
            append("<rect x='%s' y='%s' width='%.1f' height='20' fill='%s'/>", LABEL_WIDTH, y, width, colour);
            append("<text x='%.1f' y='%s'>%.2f×</text>", LABEL_WIDTH + Math.max(width, unit) + 6, y + 15, ratio.getValue());
            y += ROW_HEIGHT;
        }
        append("<path d='M %.1f %s V %s' stroke='#dd6b20' stroke-width='2'/>", LABEL_WIDTH + unit, top - 4, y);
        y += MARGIN;
    }

    private void append(String format, Object... arguments)
    {
        body.append(String.format(Locale.ROOT, format, arguments)).append('\n');
    }
}
