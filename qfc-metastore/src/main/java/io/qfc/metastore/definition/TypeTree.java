package io.qfc.metastore.definition;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Member;
import io.qfc.format.schema.PhysicalType;
import io.qfc.metastore.error.MetastoreException;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.function.ObjIntConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

import static io.qfc.metastore.definition.SqlTypeNames.sqlName;

/// A type together with its ids, for edits that must keep the two parallel.
record TypeTree(DataType type, FieldIds ids)
{
    static TypeTree fresh(DataType type, IntSupplier nextId)
    {
        return new TypeTree(type, FieldIds.assign(type, nextId));
    }

    List<TypeTree> children()
    {
        List<DataType> types = type.children();
        return IntStream.range(0, types.size()).mapToObj(child -> new TypeTree(types.get(child), ids.children().get(child))).toList();
    }

    /// Applies `edit` to the field with this id, wherever it is.
    TypeTree edit(int fieldId, UnaryOperator<TypeTree> edit)
    {
        if (ids.id() == fieldId) {
            return edit.apply(this);
        }
        return ids.contains(fieldId) ? withChildren(children().stream().map(child -> child.edit(fieldId, edit)).toList()) : this;
    }

    /// Applies `edit` to the members of the struct that holds the member with this id, and gives it that member's position.
    TypeTree editSiblings(int memberId, ObjIntConsumer<List<Part>> edit)
    {
        int position = Iterables.indexOf(ids.children(), child -> child.id() == memberId);
        if (position >= 0) {
            return editMembers(parts -> edit.accept(parts, position));
        }
        return ids.contains(memberId) ? withChildren(children().stream().map(child -> child.editSiblings(memberId, edit)).toList()) : this;
    }

    TypeTree editMembers(Consumer<List<Part>> edit)
    {
        if (!(type instanceof DataType.Struct(List<Member> members))) {
            throw new MetastoreException.Invalid("Type %s has no fields to change", sqlName(type));
        }
        List<Part> parts = new ArrayList<>(Streams.zip(members.stream(), ids.children().stream(), Part::new).toList());
        edit.accept(parts);
        if (parts.isEmpty()) {
            throw new MetastoreException.Invalid("Cannot drop the only field of %s", sqlName(type));
        }
        return new TypeTree(new DataType.Struct(Lists.transform(parts, Part::member)), new FieldIds(ids.id(), Lists.transform(parts, Part::ids)));
    }

    /// This tree as one of `target`. Members are matched by name, and anonymous ones by position; those without a match are new.
    TypeTree evolve(DataType target, IntSupplier nextId)
    {
        if (type.equals(target)) {
            return this;
        }
        List<TypeTree> children = children();
        List<FieldIds> evolved = new ArrayList<>();
        if (type instanceof DataType.Struct(List<Member> from) && target instanceof DataType.Struct(List<Member> to)) {
            for (int position = 0; position < to.size(); position++) {
                Member member = to.get(position);
                int match = findMatch(from, member.name(), position);
                evolved.add((match < 0 ? fresh(member.type(), nextId) : children.get(match).evolve(member.type(), nextId)).ids());
            }
        }
        else if (type.physicalType() == PhysicalType.LIST && type.getClass() == target.getClass()) {
            evolved.add(children.getFirst().evolve(target.children().getFirst(), nextId).ids());
        }
        else if (!Widening.isAllowed(type, target)) {
            throw new MetastoreException.Invalid("Cannot change type from %s to %s", sqlName(type), sqlName(target));
        }
        return becomes(target, evolved);
    }

    private static int findMatch(List<Member> members, String name, int position)
    {
        if (name.isEmpty()) {
            return position < members.size() && members.get(position).name().isEmpty() ? position : -1;
        }
        int exact = Iterables.indexOf(members, member -> member.name().equals(name));
        return exact >= 0 ? exact : Iterables.indexOf(members, member -> member.name().equalsIgnoreCase(name));
    }

    private TypeTree withChildren(List<TypeTree> children)
    {
        DataType first = children.getFirst().type();
        DataType edited = switch (type) {
            case DataType.ListOf(Member element) -> new DataType.ListOf(retyped(element, first));
            case DataType.MapOf map when first.children().size() == 2 -> new DataType.MapOf(first.children().getFirst(), first.children().getLast(), map.valueNullable());
            case DataType.Struct(List<Member> members) -> new DataType.Struct(Streams.zip(members.stream(), children.stream(), (member, child) -> retyped(member, child.type())).toList());
            default -> throw new MetastoreException.Invalid("Cannot change the fields of %s", sqlName(type));
        };
        return becomes(edited, Lists.transform(children, TypeTree::ids));
    }

    /// A map's keys may be widened but must keep their members: losing one could make two stored keys equal, and a new one would be null.
    private TypeTree becomes(DataType target, List<FieldIds> children)
    {
        if (type instanceof DataType.MapOf from && target instanceof DataType.MapOf to && !keyIds(ids.children()).equals(keyIds(children))) {
            throw new MetastoreException.Invalid("Cannot change the keys of a map from %s to %s", sqlName(from.key()), sqlName(to.key()));
        }
        return new TypeTree(target, new FieldIds(ids.id(), children));
    }

    private static FieldIds keyIds(List<FieldIds> mapChildren)
    {
        return mapChildren.getFirst().children().getFirst();
    }

    private static Member retyped(Member member, DataType type)
    {
        return new Member(member.name(), type, member.nullable(), member.table());
    }

    record Part(Member member, FieldIds ids) {}
}
