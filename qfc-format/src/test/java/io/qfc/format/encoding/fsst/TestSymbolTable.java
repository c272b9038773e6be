package io.qfc.format.encoding.fsst;

import io.qfc.format.bytes.CorruptDataException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestSymbolTable
{
    @Test
    void testVectorKernelMatchesItsScalarTwin()
    {
        Random random = new Random(1);
        List<Symbol> symbols = IntStream.range(0, 256)
                .mapToObj(first -> new Symbol(random.nextLong() << Byte.SIZE | first, random.nextLong(), Symbol.MAX_LENGTH).prefix(1 + first % Symbol.MAX_LENGTH))
                .toList();
        SymbolTable table = SymbolTable.read(SymbolTable.write(symbols));
        int[] codes = random.ints(1000, 0, symbols.size()).toArray();

        int[] positions = new int[codes.length];
        table.locate(codes, 1, codes.length - 1, positions);
        byte[][] texts = new byte[2][codes.length * SymbolTable.SLOT_BYTES];
        table.expand(codes, 1, codes.length - 1, positions, texts[0]);
        table.expandScalar(codes, 1, 0, codes.length - 1, positions, texts[1]);

        assertThat(texts[0]).isEqualTo(texts[1]);
        assertThat(positions).endsWith(Arrays.stream(codes).skip(1).map(code -> symbols.get(code).length()).sum());
    }

    @ParameterizedTest
    @ValueSource(ints = {Integer.MIN_VALUE, -1, 2, SymbolTable.MAX_SYMBOLS, 1 << 28, Integer.MAX_VALUE})
    void testCodeWithoutSymbolIsRefused(int stray)
    {
        SymbolTable table = SymbolTable.read(SymbolTable.write(List.of(new Symbol('a', 0, 1), new Symbol('b', 0, 1))));

        assertThatThrownBy(() -> table.locate(new int[] {0, 1, stray}, 0, 3, new int[4]))
                .isInstanceOf(CorruptDataException.class)
                .hasMessage("a code is outside its table of 2 entries");
    }
}
