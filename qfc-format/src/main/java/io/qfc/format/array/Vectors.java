package io.qfc.format.array;

public final class Vectors
{
    /// The Vector API needs a flag of the JVM, which Trino sets and `java -jar` does not. Without it the scalar twins run.
    /// A class that names a vector type cannot even be loaded then, so each kernel is a class of its own, reached only past this test.
    public static final boolean AVAILABLE = ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();

    private Vectors() {}
}
