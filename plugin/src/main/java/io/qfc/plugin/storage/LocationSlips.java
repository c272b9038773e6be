package io.qfc.plugin.storage;

import com.google.common.collect.ImmutableList;
import io.airlift.log.Logger;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Recognises locations in catalog properties that are valid names, but surely not what their author meant.
public final class LocationSlips
{
    private static final Logger log = Logger.get(LocationSlips.class);
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Z}\\uFFFD&&[^ ]]");

    /// The first that matches is reported. A properties file has lost the single backslashes of a Windows path by now.
    private static final List<Slip> SLIPS = ImmutableList.of(
            new Slip("^(file:/*)?[A-Za-z]:|\\\\", "it is a Windows path; give the path on the server, with forward slashes"),
            new Slip("\\s(#|!|;|//)|\\s--\\s", "a comment after a value is part of the value; put it on a line of its own"),
            new Slip("(^|[/:])\\$[A-Za-z_]|\\$[{(]|%[A-Za-z_]\\w{2,}%|`|\\{\\{", "variables are not expanded in this form; write the whole path, or ${ENV:NAME}"),
            new Slip(
                    "[\\xC2-\\xDF][\\x80-\\xBF]|[\\xE0-\\xF4][\\x80-\\xBF]{2}",
                    "Trino reads properties files as ISO-8859-1, which garbles UTF-8; remove the characters outside ASCII, or escape them as in \\u00EB"),
            new Slip("<[^/]+>", "it has a placeholder in angle brackets; put the real name in its place"),
            new Slip("^[\\p{Pi}\\p{Pf}\\u201E]|[\"'\\p{Pi}\\p{Pf}]$", "a location is written without quotes"),
            new Slip("^\\s|\\s$", "it begins or ends with a space"),
            new Slip("[,;]$", "it ends with a separator; a property ends with its line"),
            new Slip("[,;]\\s*(/|\\w+://)", "it looks like a list, but must be one location"),
            new Slip("^[=:]|(^|\\s)(qfc|fs|connector)\\.[\\w.-]+\\s*=", "it holds part of a property; write one name=value on each line"),
            new Slip("(?i)^((s3[an]?|gs|abfss?|wasbs?|hdfs)(:(?!//)|;?//)|file//)", "a URI needs :// after its scheme"));

    private record Slip(Pattern pattern, String cause)
    {
        Slip(String regex, String cause)
        {
            this(Pattern.compile(regex), cause);
        }
    }

    private LocationSlips() {}

    /// For a location whose slip loses no data, and so need not stop the catalog.
    public static void warn(String property, String location)
    {
        find(location).ifPresent(cause -> log.warn("%s has %s, which looks like a slip: %s", property, quote(location), cause));
    }

    /// What is wrong with `location`, and how to mend it.
    static Optional<String> find(String location)
    {
        for (Slip slip : SLIPS) {
            if (slip.pattern().matcher(location).find()) {
                return Optional.of(slip.cause());
            }
        }
        Matcher invisible = INVISIBLE.matcher(location);
        if (invisible.find()) {
            return Optional.of("it has the unprintable character %s; type the value again".formatted(codePoint(invisible.group())));
        }
        return Optional.empty();
    }

    /// `location` in quotes, in a form that shows every character and is safe to print.
    static String quote(String location)
    {
        return "'" + INVISIBLE.matcher(location).replaceAll(match -> "<" + codePoint(match.group()) + ">") + "'";
    }

    private static String codePoint(String character)
    {
        return "U+%04X".formatted(character.codePointAt(0));
    }
}
