package io.qfc.plugin.storage;

import com.google.common.base.Throwables;
import io.qfc.metastore.store.Store.NothingWrittenException;
import software.amazon.awssdk.core.exception.SdkServiceException;

import java.io.IOException;
import java.util.Objects;
import java.util.Optional;

import static java.net.HttpURLConnection.HTTP_CLIENT_TIMEOUT;
import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.net.HttpURLConnection.HTTP_INTERNAL_ERROR;
import static java.net.HttpURLConnection.HTTP_MULT_CHOICE;
import static java.net.HttpURLConnection.HTTP_NOT_IMPLEMENTED;

/// Recognises the answers by which S3 says that a conditional put had no effect.
///
/// An answer speaks only for its own request, so it proves nothing if the client had sent the put before. The clients of
/// GCS and Azure do not say whether they did, which is why there is no such class for them.
final class S3Refusals
{
    private S3Refusals() {}

    /// Empty if the put may have taken effect, or may yet.
    static Optional<NothingWrittenException> find(IOException failure)
    {
        for (Throwable cause : Throwables.getCausalChain(failure)) {
            if (cause instanceof SdkServiceException answer && Objects.equals(answer.numAttempts(), 1) && isRefusal(answer.statusCode())) {
                return Optional.of(toException(answer));
            }
        }
        return Optional.empty();
    }

    private static boolean isRefusal(int status)
    {
        if (status >= HTTP_INTERNAL_ERROR) {
            return status == HTTP_NOT_IMPLEMENTED;
        }
        // A timeout may come from a proxy that has passed the request on
        return status >= HTTP_MULT_CHOICE && status != HTTP_CLIENT_TIMEOUT;
    }

    private static NothingWrittenException toException(SdkServiceException answer)
    {
        return switch (answer.statusCode()) {
            case HTTP_CONFLICT -> new NothingWrittenException("S3 is busy with another request for the same name", answer, true);
            case HTTP_NOT_IMPLEMENTED -> new NothingWrittenException("the store must support conditional writes (If-None-Match), and refused one", answer, false);
            default -> new NothingWrittenException("S3 refused the write", answer, false);
        };
    }
}
