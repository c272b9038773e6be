package io.qfc.format.expression;

/// How many of a set of rows satisfy a predicate. `SOME` claims nothing, and is always safe.
public enum Verdict
{
    NONE,
    SOME,
    ALL;

    public static Verdict of(boolean mayMatch, boolean mayFail)
    {
        if (!mayMatch) {
            return NONE;
        }
        return mayFail ? SOME : ALL;
    }

    /// The verdict of both predicates on the same rows.
    public Verdict and(Verdict other)
    {
        return of(this != NONE && other != NONE, this != ALL || other != ALL);
    }

    /// The verdict of either predicate on the same rows.
    public Verdict or(Verdict other)
    {
        return of(this != NONE || other != NONE, this != ALL && other != ALL);
    }

    /// The verdict of one predicate on these rows together with others.
    public Verdict union(Verdict other)
    {
        return this == other ? this : SOME;
    }
}
