package io.qfc.format.library;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

import static java.util.stream.Collectors.joining;

/// What other people's code can rely on in a class, as one line for each fact.
///
/// Inherited members count as the class's own, so a member may move to a supertype.
final class Signatures
{
    private static final String EXTENSIBLE = "can be extended";
    private static final String ABSTRACT = "must implement ";
    private static final Set<String> OBJECT_METHODS = Set.of("boolean equals(java.lang.Object)", "int hashCode()", "java.lang.String toString()");

    private Signatures() {}

    static SortedSet<String> of(Class<?> type)
    {
        SortedSet<String> lines = new TreeSet<>();
        if (!isAccessible(type)) {
            return lines;
        }
        lines.add("is " + (type.isInterface() ? "an interface" : "a class") + typeParameters(type.getTypeParameters()));
        addSupertypes(type, lines);
        if (isExtensible(type)) {
            lines.add(EXTENSIBLE);
        }
        for (Member member : members(type)) {
            switch (member) {
                case Field field -> lines.add("field %s%s %s".formatted(modifiers(type, field), field.getGenericType().getTypeName(), field.getName()));
                case Method method -> addMethod(type, method, lines);
                default -> lines.add("constructor " + modifiers(type, member) + "new" + parameters((Constructor<?>) member));
            }
        }
        return lines;
    }

    /// How code that was written against `released` could break against `current`.
    static List<String> breaks(Set<String> released, Set<String> current)
    {
        List<String> breaks = new ArrayList<>();
        for (String line : released) {
            // An abstract method may get a body. If it goes altogether, its other line is missed.
            if (!current.contains(line) && !isDemand(line)) {
                breaks.add("no longer: " + line);
            }
        }
        for (String line : current) {
            if (released.contains(EXTENSIBLE) && isDemand(line) && !released.contains(line)) {
                breaks.add("now: " + line);
            }
        }
        return breaks;
    }

    /// Whether the line is something that the class demands of its subclasses, and not something that it offers.
    static boolean isDemand(String line)
    {
        return line.startsWith(ABSTRACT);
    }

    static boolean isAccessible(Class<?> type)
    {
        return Modifier.isPublic(type.getModifiers()) && (type.getEnclosingClass() == null || isAccessible(type.getEnclosingClass()));
    }

    private static boolean isExtensible(Class<?> type)
    {
        if (type.isSealed() || Modifier.isFinal(type.getModifiers())) {
            return false;
        }
        return type.isInterface() || Stream.of(type.getDeclaredConstructors()).anyMatch(constructor -> isPublic(constructor) || isProtected(constructor));
    }

    private static void addSupertypes(Class<?> type, Set<String> lines)
    {
        List<Class<?>> parents = new ArrayList<>(List.of(type.getInterfaces()));
        List<Type> genericParents = new ArrayList<>(List.of(type.getGenericInterfaces()));
        if (type.getSuperclass() != null && type.getSuperclass() != Object.class) {
            parents.add(type.getSuperclass());
            genericParents.add(type.getGenericSuperclass());
        }
        genericParents.forEach(parent -> lines.add("extends " + parent.getTypeName()));
        // What the JDK's classes extend is the JDK's to promise
        parents.stream().filter(parent -> !isOfJdk(parent)).forEach(parent -> addSupertypes(parent, lines));
    }

    private static List<Member> members(Class<?> type)
    {
        List<Member> members = new ArrayList<>(List.of(type.getConstructors()));
        members.addAll(List.of(type.getFields()));
        members.addAll(List.of(type.getMethods()));
        if (isExtensible(type)) {
            Stream.of(type.getDeclaredConstructors()).filter(Signatures::isProtected).forEach(members::add);
            for (Class<?> owner = type; owner != null && !isOfJdk(owner); owner = owner.getSuperclass()) {
                Stream.of(owner.getDeclaredFields()).filter(Signatures::isProtected).forEach(members::add);
                Stream.of(owner.getDeclaredMethods()).filter(method -> isProtected(method) || Modifier.isAbstract(method.getModifiers())).forEach(members::add);
            }
        }
        return members;
    }

    private static void addMethod(Class<?> type, Method method, Set<String> lines)
    {
        String signature = "%s %s%s".formatted(method.getGenericReturnType().getTypeName(), method.getName(), parameters(method));
        if (method.isSynthetic() || OBJECT_METHODS.contains(signature)) {
            return;
        }
        if (!isOfJdk(method.getDeclaringClass()) && (isPublic(method) || isProtected(method))) {
            lines.add("method " + modifiers(type, method) + signature + typeParameters(method.getTypeParameters()));
        }
        if (isExtensible(type) && Modifier.isAbstract(method.getModifiers())) {
            lines.add(ABSTRACT + signature);
        }
    }

    private static String modifiers(Class<?> type, Member member)
    {
        // Whether a method is final matters only to a subclass
        boolean finalMatters = member instanceof Field || isExtensible(type);
        String modifiers = Modifier.toString(member.getModifiers() & (Modifier.PROTECTED | Modifier.STATIC | (finalMatters ? Modifier.FINAL : 0)));
        return modifiers.isEmpty() ? "" : modifiers + " ";
    }

    private static String parameters(Executable executable)
    {
        String parameters = names(executable.getGenericParameterTypes(), ", ");
        if (executable.isVarArgs()) {
            parameters = parameters.replaceFirst("\\[]$", "...");
        }
        String exceptions = names(executable.getGenericExceptionTypes(), ", ");
        return "(" + parameters + ")" + (exceptions.isEmpty() ? "" : " throws " + exceptions);
    }

    private static String typeParameters(TypeVariable<?>[] variables)
    {
        if (variables.length == 0) {
            return "";
        }
        return Stream.of(variables).map(variable -> variable.getName() + " extends " + names(variable.getBounds(), " & ")).collect(joining(", ", " <", ">"));
    }

    private static String names(Type[] types, String separator)
    {
        return Stream.of(types).map(Type::getTypeName).collect(joining(separator));
    }

    private static boolean isPublic(Member member)
    {
        return Modifier.isPublic(member.getModifiers());
    }

    private static boolean isProtected(Member member)
    {
        return Modifier.isProtected(member.getModifiers());
    }

    private static boolean isOfJdk(Class<?> type)
    {
        return type.getName().startsWith("java.");
    }
}
