package io.qfc.plugin.foreign.value;

import com.google.common.primitives.Longs;
import io.trino.spi.type.Decimals;
import io.trino.spi.type.Type;

import java.util.Optional;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.DecimalType.createDecimalType;
import static io.trino.spi.type.DoubleType.DOUBLE;

/// What a sample's values are as numbers with one decimal separator.
final class NumberProfile
{
    private final boolean decimalComma;
    private boolean allParse = true;
    private boolean anyFinite;
    private boolean anyNonFinite;
    private boolean anyCode;
    private boolean anyExponent;
    private boolean allFitLong = true;
    private boolean allFitDouble = true;
    private int wholeDigits;
    private int scale;

    NumberProfile(boolean decimalComma)
    {
        this.decimalComma = decimalComma;
    }

    void add(String text)
    {
        if (!allParse) {
            return;
        }
        Numeral number = Numeral.parse(text, decimalComma);
        if (number == null) {
            anyNonFinite = true;
            allParse = Numeral.parseNonFinite(text) != null;
            return;
        }
        anyFinite = true;
        anyCode |= number.code();
        anyExponent |= number.hasExponent();
        allFitLong = allFitLong && number.isInteger() && Longs.tryParse(number.plain()) != null;
        allFitDouble = allFitDouble && number.fitsDouble();
        wholeDigits = Math.max(wholeDigits, number.wholeDigits());
        scale = Math.max(scale, number.scale());
    }

    void reject()
    {
        allParse = false;
    }

    boolean allParse()
    {
        return allParse && anyFinite;
    }

    /// The first of bigint, double and decimal that holds every value exactly. Integers are never made doubles.
    Optional<Type> type()
    {
        if (!allParse() || anyCode) {
            return Optional.empty();
        }
        if (allFitLong && !anyNonFinite) {
            return Optional.of(BIGINT);
        }
        boolean needsDouble = anyExponent || anyNonFinite;
        if (allFitDouble && (scale > 0 || needsDouble)) {
            return Optional.of(DOUBLE);
        }
        return needsDouble || wholeDigits + scale > Decimals.MAX_PRECISION ? Optional.empty() : Optional.of(createDecimalType(Decimals.MAX_PRECISION, scale));
    }
}
