package io.qfc.plugin.planning;

import io.qfc.plugin.transaction.PlanningNotes;

import java.util.Optional;

/// What a rule makes of an offer. Rules change nothing themselves, so what later offers have to know is part of the answer.
///
/// @param result empty if the plan stays as it is
/// @param notes those that the rule was given, and what this offer adds
record Answer<T>(Optional<T> result, PlanningNotes notes)
{
    static <T> Answer<T> of(T result, PlanningNotes notes)
    {
        return new Answer<>(Optional.of(result), notes);
    }

    static <T> Answer<T> unchanged(PlanningNotes notes)
    {
        return new Answer<>(Optional.empty(), notes);
    }
}
