package io.qfc.plugin.foreign.value;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import org.jspecify.annotations.Nullable;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// A number as a person or a program has written it.
///
/// @param plain without separators of thousands, and with a decimal point
/// @param code whether it is more likely an identifier, such as `007` or `+4930123456`, which a number would not keep whole
record Numeral(String plain, int wholeDigits, int scale, boolean hasExponent, boolean code)
{
    private static final int MAX_LENGTH = 400;
    private static final int MIN_PHONE_DIGITS = 8;
    /// A double tells apart all numbers of this many digits.
    private static final int DOUBLE_DIGITS = 15;
    private static final Pattern WITH_POINT = syntax(',', '.');
    private static final Pattern WITH_COMMA = syntax('.', ',');
    private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');

    private static Pattern syntax(char thousands, char decimal)
    {
        return Pattern.compile("([-+\\u2212]?)(\\d*|[1-9]\\d{0,2}(?:[%s'\\u00A0\\u202F]\\d{3})+)(?:[%s](\\d+))?([eE][-+]?\\d{1,3})?".formatted(thousands, decimal));
    }

    static @Nullable Numeral parse(String text, boolean decimalComma)
    {
        if (!text.isEmpty() && DIGIT.matchesAllOf(text)) {
            return text.length() > MAX_LENGTH ? null : new Numeral(text, text.length(), 0, false, hasLeadingZero(text));
        }
        Matcher parts = (decimalComma ? WITH_COMMA : WITH_POINT).matcher(text);
        if (text.length() > MAX_LENGTH || !parts.matches()) {
            return null;
        }
        String sign = parts.group(1);
        String whole = DIGIT.retainFrom(parts.group(2));
        String fraction = Strings.nullToEmpty(parts.group(3));
        String exponent = Strings.nullToEmpty(parts.group(4));
        if (whole.isEmpty() && fraction.isEmpty()) {
            return null;
        }
        boolean phone = sign.equals("+") && fraction.isEmpty() && whole.length() >= MIN_PHONE_DIGITS;
        String plain = (sign.isEmpty() || sign.equals("+") ? "" : "-") + whole + (fraction.isEmpty() ? "" : ".") + fraction + exponent;
        return new Numeral(plain, whole.length(), fraction.length(), !exponent.isEmpty(), phone || hasLeadingZero(whole));
    }

    private static boolean hasLeadingZero(String digits)
    {
        return digits.length() > 1 && digits.charAt(0) == '0';
    }

    /// NaN or an infinity, as programs spell them.
    static @Nullable Double parseNonFinite(String text)
    {
        return switch (text) {
            case "NaN", "nan" -> Double.NaN;
            case "Infinity", "+Infinity", "Inf", "inf" -> Double.POSITIVE_INFINITY;
            case "-Infinity", "-Inf", "-inf" -> Double.NEGATIVE_INFINITY;
            default -> null;
        };
    }

    boolean isInteger()
    {
        return scale == 0 && !hasExponent;
    }

    /// Whether the nearest double gives these digits back.
    boolean fitsDouble()
    {
        if (!hasExponent && wholeDigits + scale <= DOUBLE_DIGITS) {
            return true;
        }
        double nearest = Double.parseDouble(plain);
        if (Double.isInfinite(nearest)) {
            return false;
        }
        BigDecimal exact = new BigDecimal(plain);
        return BigDecimal.valueOf(nearest).compareTo(exact) == 0 || new BigDecimal(nearest).round(new MathContext(exact.precision(), RoundingMode.HALF_EVEN)).compareTo(exact) == 0;
    }
}
