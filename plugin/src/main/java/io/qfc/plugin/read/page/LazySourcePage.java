package io.qfc.plugin.read.page;

import io.trino.spi.Page;
import io.trino.spi.block.Block;
import io.trino.spi.connector.SourcePage;
import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.ObjLongConsumer;
import java.util.function.ToLongFunction;

/// A page whose blocks are made when the engine asks for them, so that a filter left to the engine
/// still spares the columns of batches that it rejects whole.
final class LazySourcePage
        implements SourcePage
{
    private final @Nullable Block[] blocks;
    private IntFunction<Block> loader;
    private int positionCount;

    LazySourcePage(int positionCount, int channelCount, IntFunction<Block> loader)
    {
        this.positionCount = positionCount;
        this.blocks = new Block[channelCount];
        this.loader = loader;
    }

    @Override
    public int getPositionCount()
    {
        return positionCount;
    }

    @Override
    public int getChannelCount()
    {
        return blocks.length;
    }

    @Override
    public long getSizeInBytes()
    {
        return sumOverLoaded(Block::getSizeInBytes);
    }

    @Override
    public long getRetainedSizeInBytes()
    {
        return sumOverLoaded(Block::getRetainedSizeInBytes);
    }

    private long sumOverLoaded(ToLongFunction<Block> size)
    {
        long bytes = 0;
        for (Block block : blocks) {
            bytes += block == null ? 0 : size.applyAsLong(block);
        }
        return bytes;
    }

    @Override
    public void retainedBytesForEachPart(ObjLongConsumer<Object> consumer)
    {
        for (Block block : blocks) {
            if (block != null) {
                block.retainedBytesForEachPart(consumer);
            }
        }
    }

    @Override
    public Block getBlock(int channel)
    {
        Block block = blocks[channel];
        if (block == null) {
            block = loader.apply(channel);
            blocks[channel] = block;
        }
        return block;
    }

    @Override
    public Page getPage()
    {
        Block[] loaded = new Block[blocks.length];
        Arrays.setAll(loaded, this::getBlock);
        return new Page(positionCount, loaded);
    }

    @Override
    public void selectPositions(int[] positions, int offset, int size)
    {
        int[] selected = Arrays.copyOfRange(positions, offset, offset + size);
        IntFunction<Block> unselected = loader;
        loader = channel -> unselected.apply(channel).getPositions(selected, 0, size);
        for (int channel = 0; channel < blocks.length; channel++) {
            Block block = blocks[channel];
            blocks[channel] = block == null ? null : block.getPositions(selected, 0, size);
        }
        positionCount = size;
    }
}
