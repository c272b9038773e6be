package io.qfc.plugin.metadata.view;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.graph.Traverser;
import io.qfc.format.schema.DataType;
import io.qfc.metastore.catalog.Relation;
import io.qfc.metastore.definition.Column;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.plugin.metadata.ViewDocument;
import io.qfc.plugin.plan.QfcColumnHandle;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// What the rows of a materialized view may depend on besides the rows of its tables.
///
/// The engine reports nondeterministic functions, but overlooks `now()`, sampling, the session, and clock functions within
/// views. It gives a connector only the text of a query, so this judges by the words in that text. It errs towards finding
/// a dependency, which costs a refresh that was not needed but never a wrong row.
///
/// @param untracked whether they may depend on the clock, the user or chance, whose changes cannot be seen
/// @param timeZone whether they may depend on the session's time zone
/// @param locale whether they may depend on the session's language
/// @param paths whether they may depend on which file holds each row
record QueryDependencies(boolean untracked, boolean timeZone, boolean locale, boolean paths)
{
    private static final Set<String> UNTRACKED_WORDS = ImmutableSet.of(
            "current_catalog",
            "current_date",
            "current_groups",
            "current_path",
            "current_schema",
            "current_time",
            "current_timestamp",
            "current_timezone",
            "current_user",
            "localtime",
            "localtimestamp",
            "tablesample");
    /// These take the session's zone for a value that has none.
    private static final Set<String> TIME_ZONE_FUNCTIONS = ImmutableSet.of(
            "at_timezone",
            "format_datetime",
            "from_iso8601_timestamp",
            "from_iso8601_timestamp_nanos",
            "from_unixtime",
            "from_unixtime_nanos",
            "parse_datetime",
            "timezone",
            "to_char",
            "to_unixtime",
            "with_timezone");
    /// These are both functions and fields of EXTRACT.
    private static final Set<String> TIME_ZONE_WORDS = ImmutableSet.of("timezone_hour", "timezone_minute");
    private static final Set<String> LOCALE_FUNCTIONS = ImmutableSet.of(
            "date_format",
            "date_parse",
            "format",
            "format_datetime",
            "parse_datetime",
            "to_char",
            "to_date",
            "to_timestamp");
    /// The types and functions by which a query makes a date or time without a zone.
    private static final Set<String> LOCAL_TIME_WORDS = ImmutableSet.of(
            "date",
            "date_parse",
            "from_iso8601_date",
            "last_day_of_month",
            "time",
            "timestamp",
            "to_date",
            "to_timestamp");
    /// A star after one of these selects all columns, and is neither a product nor the argument of `count`.
    private static final Set<String> BEFORE_ALL_COLUMNS = ImmutableSet.of("select", "distinct", "all", ",", ".");
    private static final Pattern LITERAL_WITHOUT_ZONE = Pattern.compile("(?:[-+]?\\d+-\\d+-\\d+)? ?[\\d:.]*");

    /// @param views the materialized view, and the views that its query goes through
    /// @param tables the tables that the query reads
    static QueryDependencies of(List<Relation> views, List<TableDefinition> tables)
    {
        return ofSql(views.stream().map(view -> ViewDocument.of(view).sql()).toList(), tables);
    }

    static QueryDependencies ofSql(List<String> queries, List<TableDefinition> tables)
    {
        SqlTokens sql = new SqlTokens(queries);
        List<DataType> columnTypes = typesOfUsedColumns(sql, tables);
        return new QueryDependencies(
                sql.containsAny(UNTRACKED_WORDS) || sql.callsAny(Set.of("now")) || mayUseTodaysDate(sql, columnTypes),
                mayUseTimeZone(sql, columnTypes),
                sql.callsAny(LOCALE_FUNCTIONS),
                sql.contains(QfcColumnHandle.PATH.name()));
    }

    /// A time of day that becomes a timestamp gets today's date, and one that is given a zone gets today's offset.
    private static boolean mayUseTodaysDate(SqlTokens sql, List<DataType> columnTypes)
    {
        boolean hasTimeOfDay = columnTypes.stream().anyMatch(DataType.Time.class::isInstance)
                || !sql.literals("time").isEmpty()
                || sql.containsSequence("as", "time");
        boolean converts = sql.containsSequence("as", "timestamp") || sql.containsSequence("time", "zone") || sql.containsSequence("at", "local");
        return hasTimeOfDay && converts;
    }

    private static boolean mayUseTimeZone(SqlTokens sql, List<DataType> columnTypes)
    {
        if (sql.callsAny(TIME_ZONE_FUNCTIONS)
                || sql.containsAny(TIME_ZONE_WORDS)
                || sql.containsSequence("time", "zone")
                || sql.containsSequence("at", "local")
                || sql.containsSequence("timestamp", "as", "of")) {
            return true;
        }
        // Where a value without a zone meets one with a zone, the engine casts it without a word in the query
        boolean hasZoned = columnTypes.stream().anyMatch(QueryDependencies::isZoned)
                || Stream.concat(sql.literals("timestamp").stream(), sql.literals("time").stream()).anyMatch(LITERAL_WITHOUT_ZONE.asMatchPredicate().negate());
        boolean hasLocal = columnTypes.stream().anyMatch(QueryDependencies::isLocal) || sql.containsAny(LOCAL_TIME_WORDS);
        return hasZoned && hasLocal;
    }

    /// The types of the columns that the query may use, and all the types nested in those.
    private static List<DataType> typesOfUsedColumns(SqlTokens sql, List<TableDefinition> tables)
    {
        boolean usesAll = sql.contains("table") || BEFORE_ALL_COLUMNS.stream().anyMatch(before -> sql.containsSequence(before, "*"));
        List<DataType> roots = tables.stream()
                .flatMap(table -> table.columns().stream())
                .filter(column -> usesAll || sql.contains(column.name()))
                .map(Column::storageType)
                .toList();
        return ImmutableList.copyOf(Traverser.forTree(DataType::children).breadthFirst(roots));
    }

    private static boolean isZoned(DataType type)
    {
        return (type instanceof DataType.Timestamp timestamp && timestamp.zoned()) || (type instanceof DataType.Time time && time.zoned());
    }

    private static boolean isLocal(DataType type)
    {
        return type == DataType.Primitive.DATE || ((type instanceof DataType.Timestamp || type instanceof DataType.Time) && !isZoned(type));
    }
}
