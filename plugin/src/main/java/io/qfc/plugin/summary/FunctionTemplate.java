package io.qfc.plugin.summary;

import com.google.common.collect.ImmutableList;
import com.google.common.io.Resources;
import io.trino.spi.function.LiteralParameters;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.classfile.Annotation;
import java.lang.classfile.AnnotationElement;
import java.lang.classfile.AnnotationValue;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.MethodElement;
import java.lang.classfile.MethodModel;
import java.lang.classfile.attribute.RuntimeVisibleAnnotationsAttribute;
import java.lang.classfile.attribute.RuntimeVisibleParameterAnnotationsAttribute;
import java.lang.constant.ClassDesc;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Map;

/// A class of annotated functions from which copies are made that differ only in the SQL types their annotations name.
///
/// A copy is a hidden class, which no descriptor can name, so a template's lambdas must not capture `this`.
final class FunctionTemplate
{
    private static final ClassDesc FOR_SUMMARIES = ClassDesc.of(ForSummaries.class.getName());
    private static final ClassDesc LITERAL_PARAMETERS = ClassDesc.of(LiteralParameters.class.getName());

    private final ClassModel model;

    /// @param template a top-level class of this package
    FunctionTemplate(Class<?> template)
    {
        try {
            model = ClassFile.of().parse(Resources.toByteArray(Resources.getResource(template, template.getSimpleName() + ".class")));
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// A copy without the [ForSummaries] methods other than `function`, and with `placeholders` replaced in all annotations.
    Class<?> instantiate(String function, Map<String, String> placeholders, List<String> literalParameters)
    {
        Annotation declaration = Annotation.of(LITERAL_PARAMETERS, AnnotationElement.of("value", AnnotationValue.of(literalParameters.toArray(String[]::new))));
        ClassTransform transform = ClassTransform.dropping(element -> element instanceof MethodModel method && isTemplate(method) && !method.methodName().equalsString(function))
                .andThen(ClassTransform.transformingMethods((builder, element) -> builder.with(rewrite(element, placeholders, declaration))));
        try {
            return MethodHandles.lookup().defineHiddenClass(ClassFile.of().transformClass(model, transform), true).lookupClass();
        }
        catch (IllegalAccessException e) {
            throw new IllegalStateException("Cannot declare function " + function, e);
        }
    }

    private static boolean isTemplate(MethodModel method)
    {
        return method.findAttribute(Attributes.runtimeVisibleAnnotations()).stream()
                .flatMap(attribute -> attribute.annotations().stream())
                .anyMatch(annotation -> annotation.classSymbol().equals(FOR_SUMMARIES));
    }

    private static MethodElement rewrite(MethodElement element, Map<String, String> placeholders, Annotation declaration)
    {
        return switch (element) {
            case RuntimeVisibleAnnotationsAttribute method -> RuntimeVisibleAnnotationsAttribute.of(
                    ImmutableList.<Annotation>builder().addAll(fill(method.annotations(), placeholders)).add(declaration).build());
            case RuntimeVisibleParameterAnnotationsAttribute parameters -> RuntimeVisibleParameterAnnotationsAttribute.of(
                    parameters.parameterAnnotations().stream().map(annotations -> fill(annotations, placeholders)).toList());
            default -> element;
        };
    }

    private static List<Annotation> fill(List<Annotation> annotations, Map<String, String> placeholders)
    {
        return annotations.stream()
                .map(annotation -> Annotation.of(annotation.className(), annotation.elements().stream().map(element -> fill(element, placeholders)).toList()))
                .toList();
    }

    private static AnnotationElement fill(AnnotationElement element, Map<String, String> placeholders)
    {
        if (!(element.value() instanceof AnnotationValue.OfString text)) {
            return element;
        }
        String filled = text.stringValue();
        for (Map.Entry<String, String> placeholder : placeholders.entrySet()) {
            filled = filled.replace(placeholder.getKey(), placeholder.getValue());
        }
        return AnnotationElement.of(element.name(), AnnotationValue.ofString(filled));
    }
}
