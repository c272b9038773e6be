package io.qfc.format.encoding.fsst;

import org.junit.jupiter.api.Test;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

import static org.assertj.core.api.Assertions.assertThat;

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
}
