package io.qfc.plugin.error;

import io.trino.spi.ErrorCode;
import io.trino.spi.ErrorCodeSupplier;
import io.trino.spi.ErrorType;

import static io.trino.spi.ErrorType.EXTERNAL;
import static io.trino.spi.ErrorType.USER_ERROR;

/// The numbers are permanent.
public enum QfcErrorCode
        implements ErrorCodeSupplier
{
    QFC_CORRUPT_FILE(0, EXTERNAL),
    QFC_MISSING_FILE(1, EXTERNAL),
    QFC_UNSUPPORTED_FORMAT(2, EXTERNAL),
    QFC_LIMIT_EXCEEDED(3, USER_ERROR),
    QFC_STORAGE_ERROR(4, EXTERNAL),
    QFC_COMMIT_OUTCOME_UNKNOWN(5, EXTERNAL),
    QFC_SNAPSHOT_NOT_FOUND(6, USER_ERROR),
    QFC_BAD_INPUT(7, USER_ERROR);

    /// Clear of the ranges that Trino's bundled connectors use.
    private static final int BASE = 0x0751_0000;

    private final ErrorCode errorCode;

    QfcErrorCode(int code, ErrorType type)
    {
        this.errorCode = new ErrorCode(BASE + code, name(), type);
    }

    @Override
    public ErrorCode toErrorCode()
    {
        return errorCode;
    }
}
