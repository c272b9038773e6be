package io.qfc.plugin.foreign.value;

import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.Random;

import static org.assertj.core.api.Assertions.assertThat;

final class TestDatePattern
{
    @Test
    void testFixedWidthAgreesWithTheFormatter()
    {
        Random random = new Random(1);
        int valid = 0;
        for (int trial = 0; trial < 5000; trial++) {
            String date = "%04d-%02d-%02d".formatted(random.nextInt(10_000), random.nextInt(14), random.nextInt(33));
            String time = "%s%02d:%02d:%02d".formatted(random.nextBoolean() ? "T" : " ", random.nextInt(25), random.nextInt(61), random.nextInt(61));
            String fraction = ".%09d".formatted(random.nextInt(1_000_000_000)).substring(0, random.nextInt(2, 11));
            String text = List.of(date, date + time, date + time + "Z", date + time + fraction, date + time + fraction + "Z").get(random.nextInt(5));
            DatePattern.Moment moment = DatePattern.parseFixedWidth(text);
            assertThat(moment).as(text).isEqualTo(DatePattern.ISO.parseWithFormatter(text));
            valid += moment == null ? 0 : 1;
        }
        assertThat(valid).isBetween(2500, 4900);
    }
}
