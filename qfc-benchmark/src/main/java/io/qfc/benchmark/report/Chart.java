package io.qfc.benchmark.report;

import com.google.common.xml.XmlEscapers;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/// Draws, as SVG, how many times faster or smaller the first catalog is than the second, for each summary row of a report.
final class Chart
{
    private static final int LABEL_WIDTH = 300;
    private static final int BAR_WIDTH = 300;
    private static final int ROW_HEIGHT = 26;
    private static final int MARGIN = 16;

    private Chart() {}

    /// @param ratios by label; at least one
    static String draw(List<String> catalogs, Map<String, Double> ratios)
    {
        double unit = BAR_WIDTH / Math.max(1, Collections.max(ratios.values()));
        int top = MARGIN + ROW_HEIGHT;
        int bottom = top + ratios.size() * ROW_HEIGHT;

        StringBuilder svg = new StringBuilder();
        append(svg, "<svg xmlns='http://www.w3.org/2000/svg' width='%s' height='%s' font-family='sans-serif' font-size='14'>", LABEL_WIDTH + BAR_WIDTH + 70, bottom + MARGIN);
        append(svg, "<rect width='100%%' height='100%%' fill='white'/>");
        append(svg, "<text x='%s' y='%s' font-weight='bold'>How many times better %s is than %s (the line marks a tie)</text>", MARGIN, MARGIN + 10, catalogs.get(0), catalogs.get(1));
        int y = top;
        for (Map.Entry<String, Double> ratio : ratios.entrySet()) {
            double width = ratio.getValue() * unit;
            append(svg, "<text x='%s' y='%s' text-anchor='end'>%s</text>", LABEL_WIDTH - 8, y + 15, XmlEscapers.xmlContentEscaper().escape(ratio.getKey()));
            append(svg, "<rect x='%s' y='%s' width='%.1f' height='20' fill='#2b6cb0'/>", LABEL_WIDTH, y, width);
            append(svg, "<text x='%.1f' y='%s'>%.2f×</text>", LABEL_WIDTH + Math.max(width, unit) + 6, y + 15, ratio.getValue());
            y += ROW_HEIGHT;
        }
        append(svg, "<path d='M %.1f %s V %s' stroke='#dd6b20' stroke-width='2'/>", LABEL_WIDTH + unit, top - 4, bottom);
        return svg.append("</svg>\n").toString();
    }

    private static void append(StringBuilder svg, String format, Object... arguments)
    {
        svg.append(String.format(Locale.ROOT, format, arguments)).append('\n');
    }
}
