package io.qfc.format.encoding;

import io.airlift.slice.Slice;
import io.qfc.format.array.BinaryArray;
import io.qfc.format.encoding.fsst.CodedText;
import io.qfc.format.encoding.fsst.SymbolTrainer;
import io.qfc.format.encoding.fsst.TextCoder;
import org.jspecify.annotations.Nullable;

import java.util.Optional;

import static java.util.Objects.requireNonNull;

/// Keeps a column's symbol table for as long as it fits the column's chunks, since training costs
/// several times what coding does.
final class TrainedSymbolTable
        implements Hints.Hint
{
    /// A table is replaced once it needs this much more codes than it did for its own chunk.
    private static final double MAX_DECAY = 1.15;
    /// A young table is given more slack, so that text which keeps drifting is not trained on in every chunk.
    private static final double MAX_YOUNG_DECAY = 1.5;
    private static final int YOUNG_CHUNKS = 8;
    /// The best number of symbols depends on the amount of text.
    private static final int MAX_SIZE_RATIO = 4;
    /// After text that hardly shrank, this many chunks are not tried.
    private static final int CHUNKS_TO_SKIP = 15;

    private @Nullable TextCoder coder;
    private long trainedBytes;
    private double trainedCodesPerByte;
    private int age;
    private int chunksToSkip;

    /// Codes `text` with what is then the [#table].
    ///
    /// @param bytesPerCode what the time to decode one code is worth in stored bytes
    Optional<CodedText> code(BinaryArray text, double bytesPerCode)
    {
        if (chunksToSkip > 0) {
            chunksToSkip--;
            return Optional.empty();
        }
        long bytes = text.offsets()[text.length()] - text.offsets()[0];
        if (coder != null && bytes <= trainedBytes * MAX_SIZE_RATIO && trainedBytes <= bytes * MAX_SIZE_RATIO) {
            age++;
            double decay = age < YOUNG_CHUNKS ? MAX_YOUNG_DECAY : MAX_DECAY;
            Optional<CodedText> reused = coder.code(text).filter(coded -> coded.codes().length <= bytes * trainedCodesPerByte * decay);
            if (reused.isPresent()) {
                return reused;
            }
        }
        coder = SymbolTrainer.train(text, coder, bytesPerCode);
        CodedText coded = coder.code(text).orElseThrow();
        age = 0;
        trainedBytes = bytes;
        trainedCodesPerByte = (double) coded.codes().length / bytes;
        if (coded.codes().length * (coder.codeBits() / (double) Byte.SIZE + bytesPerCode) + coder.table().length() >= bytes) {
            coder = null;
            chunksToSkip = CHUNKS_TO_SKIP;
            return Optional.empty();
        }
        return Optional.of(coded);
    }

    Slice table()
    {
        return requireNonNull(coder, "nothing was coded").table();
    }

    @Override
    public long retainedBytes()
    {
        return coder == null ? 0 : coder.retainedBytes();
    }
}
