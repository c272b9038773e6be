package io.qfc.plugin.diagnostics;

import com.google.common.base.CharMatcher;

import java.util.Optional;
import java.util.function.Consumer;

/// Takes down what one query offers to the scan of one table. The engine makes an offer many times, and the last answer stands.
public final class OfferLog
{
    private static final int MAX_OFFER_LENGTH = 300;

    private final String queryId;
    private final String table;
    private final Consumer<RecentScans.Entry> entries;

    OfferLog(String queryId, String table, Consumer<RecentScans.Entry> entries)
    {
        this.queryId = queryId;
        this.table = table;
        this.entries = entries;
    }

    /// @param offer a kind of work followed by its SQL, as in `filter x > 1`
    public void taken(String offer)
    {
        add(offer, true, Optional.empty(), Optional.empty());
    }

    public void taken(String offer, String advice)
    {
        add(offer, true, Optional.empty(), Optional.of(advice));
    }

    public void declined(String offer, DeclinedException cause)
    {
        add(offer, false, Optional.of(cause.reason()), Optional.of(cause.advice()));
    }

    /// Notes how an offer fares that is taken or declined as a whole.
    public <T> Optional<T> attempt(String offer, Attempt<T> attempt)
    {
        try {
            T result = attempt.run();
            taken(offer);
            return Optional.of(result);
        }
        catch (DeclinedException e) {
            declined(offer, e);
            return Optional.empty();
        }
    }

    private void add(String offer, boolean taken, Optional<String> reason, Optional<String> advice)
    {
        String shown = offer.codePointCount(0, offer.length()) > MAX_OFFER_LENGTH ? offer.substring(0, offer.offsetByCodePoints(0, MAX_OFFER_LENGTH)) + "..." : offer;
        entries.accept(new RecentScans.Entry(queryId, printable(table), printable(shown), taken, reason, advice));
    }

    private static String printable(String text)
    {
        return CharMatcher.javaIsoControl().replaceFrom(text, '?');
    }

    @FunctionalInterface
    public interface Attempt<T>
    {
        T run()
                throws DeclinedException;
    }
}
