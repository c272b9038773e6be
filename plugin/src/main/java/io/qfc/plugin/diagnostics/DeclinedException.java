package io.qfc.plugin.diagnostics;

import static java.util.Objects.requireNonNull;

/// Says why a scan leaves some work to the engine. That is no failure, so it has no stack trace and never leaves planning.
/// Its texts hold nothing of a table's data or statistics, which its reader may have no right to see.
public final class DeclinedException
        extends Exception
{
    private final String reason;
    private final String advice;

    /// @param reason a sentence
    /// @param advice a sentence on what would help
    public DeclinedException(String reason, String advice)
    {
        super(reason, null, false, false);
        this.reason = requireNonNull(reason, "reason is null");
        this.advice = requireNonNull(advice, "advice is null");
    }

    public static DeclinedException turnedOff(String sessionProperty)
    {
        return new DeclinedException("The session property %s is false.".formatted(sessionProperty), "Reset it.");
    }

    public String reason()
    {
        return reason;
    }

    public String advice()
    {
        return advice;
    }
}
