package io.qfc.format.array;

public final class Vectors
{
    /// The Vector API needs a flag of the JVM, which Trino sets and `java -jar` does not. Writing and decoding work without it; filtering does not.
    public static final boolean AVAILABLE = ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();

    private Vectors() {}
}
