package io.qfc.format.encoding.fsst;

import org.junit.jupiter.api.Test;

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

        byte[][] texts = new byte[2][codes.length * SymbolTable.SLOT_BYTES];
        int[][] positions = new int[2][codes.length];
        table.expand(codes, 1, codes.length - 1, texts[0], positions[0]);
        table.expandScalar(codes, 1, 0, codes.length - 1, texts[1], positions[1]);

        assertThat(texts[0]).isEqualTo(texts[1]);
        assertThat(positions[0]).isEqualTo(positions[1]).endsWith(table.textBytes(codes, 1, codes.length - 1));
    }
}
