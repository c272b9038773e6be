package io.qfc.plugin.differential;

import java.util.List;
import java.util.Random;

final class Draw
{
    private Draw() {}

    static <T> T oneOf(Random random, List<T> choices)
    {
        return choices.get(random.nextInt(choices.size()));
    }

    static String oneOf(Random random, String... choices)
    {
        return oneOf(random, List.of(choices));
    }
}
