package io.qfc.format.encoding;

import io.qfc.format.schema.DataType;

import java.util.Optional;

/// One way of storing an array: `uvar id | body`. The type and the row count are not stored, and a body
/// ends where its reader stops. Implementations are stateless and thread-safe.
public interface Encoding
{
    /// Ids below this are reserved for the format's own encodings.
    int FIRST_EXTENSION_ID = 1024;

    /// Permanent: different bytes need a new id.
    int id();

    String name();

    /// The other methods are called only for types that are supported.
    boolean supports(DataType type);

    /// Parses a body, consuming exactly its bytes, which are not to be trusted.
    EncodedArray open(StoredArray stored);

    /// Offers a body for the input, or nothing if this encoding cannot hold it or cannot win.
    Optional<Proposal> propose(EncodingInput input);
}
