package io.qfc.plugin.read.page;

import io.trino.spi.connector.MemoryContext;
import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

import static org.assertj.core.api.Assertions.assertThat;

final class TestSharedReservation
{
    @Test
    void testOneRunningSplitReportsIt()
    {
        SharedReservation reservation = new SharedReservation(1000);
        AtomicLong firstBytes = new AtomicLong();
        AtomicLong secondBytes = new AtomicLong();
        MemoryContext first = reservation.addTo(firstBytes::set);
        MemoryContext second = reservation.addTo(secondBytes::set);

        first.setBytes(1);
        second.setBytes(2);
        assertThat(List.of(firstBytes.get(), secondBytes.get())).containsExactly(1001L, 2L);

        first.setBytes(0);
        second.setBytes(3);
        assertThat(List.of(firstBytes.get(), secondBytes.get())).containsExactly(0L, 1003L);

        second.setBytes(0);
        assertThat(secondBytes).hasValue(0);
    }
}
