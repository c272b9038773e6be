package io.qfc.metastore.store;

import com.google.common.base.CharMatcher;

import java.security.SecureRandom;
import java.time.InstantSource;
import java.util.HexFormat;
import java.util.OptionalLong;

/// Unique names that sort by age: 12 hexadecimal digits of epoch milliseconds, then 20 random ones.
public final class GeneratedName
{
    private static final int TIME_DIGITS = 12;
    private static final int LENGTH = 32;
    private static final CharMatcher DIGITS = CharMatcher.anyOf("0123456789abcdef").precomputed();
    private static final SecureRandom RANDOM = new SecureRandom();

    private GeneratedName() {}

    public static String next(InstantSource clock)
    {
        byte[] random = new byte[(LENGTH - TIME_DIGITS) / 2];
        RANDOM.nextBytes(random);
        return HexFormat.of().toHexDigits(clock.millis(), TIME_DIGITS) + HexFormat.of().formatHex(random);
    }

    public static boolean isValid(String name)
    {
        return name.length() == LENGTH && DIGITS.matchesAllOf(name);
    }

    /// The time in the last part of `path`, if that is a generated name with or without an extension.
    public static OptionalLong createdMillis(String path)
    {
        int start = path.lastIndexOf('/') + 1;
        int dot = path.indexOf('.', start);
        String name = path.substring(start, dot < 0 ? path.length() : dot);
        return isValid(name) ? OptionalLong.of(HexFormat.fromHexDigitsToLong(name, 0, TIME_DIGITS)) : OptionalLong.empty();
    }
}
