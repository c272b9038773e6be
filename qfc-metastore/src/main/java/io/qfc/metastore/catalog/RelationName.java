package io.qfc.metastore.catalog;

import java.util.Comparator;

/// Names are any text, compared exactly. They never become paths.
public record RelationName(String schema, String name)
        implements Comparable<RelationName>
{
    private static final Comparator<RelationName> ORDER = Comparator.comparing(RelationName::schema).thenComparing(RelationName::name);

    @Override
    public int compareTo(RelationName other)
    {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString()
    {
        return schema + "." + name;
    }
}
