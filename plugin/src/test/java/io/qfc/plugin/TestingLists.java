package io.qfc.plugin;

import java.util.List;
import java.util.stream.Stream;

public final class TestingLists
{
    private TestingLists() {}

    @SafeVarargs
    public static <T> List<T> concat(List<? extends T>... lists)
    {
        return Stream.of(lists).<T>flatMap(List::stream).toList();
    }
}
