package io.qfc.plugin.plan;

import io.trino.spi.connector.ConnectorTransactionHandle;

import java.util.UUID;

public record QfcTransactionHandle(UUID id)
        implements ConnectorTransactionHandle {}
