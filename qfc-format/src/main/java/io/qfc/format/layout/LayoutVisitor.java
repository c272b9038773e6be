package io.qfc.format.layout;

import io.qfc.format.schema.Member;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/// Is shown every node of a layout tree, parents before children.
public interface LayoutVisitor
{
    void enter(Node node);

    /// Called after the node's children.
    default void leave(Node node) {}

    static void walk(Layout root, Member role, ReadContext context, LayoutVisitor visitor)
    {
        walk(new Node(root, role, 0, context), visitor);
    }

    private static void walk(Node node, LayoutVisitor visitor)
    {
        visitor.enter(node);
        List<Layout> children = node.layout().children();
        for (int child = 0; child < children.size(); child++) {
            Member role = node.kind().describeChild(node.layout(), node.role().type(), child);
            walk(new Node(children.get(child), role, node.depth() + 1, node.context()), visitor);
        }
        visitor.leave(node);
    }

    /// @param role what the node is to its parent, and its type
    record Node(Layout layout, Member role, int depth, ReadContext context)
    {
        public LayoutKind kind()
        {
            return context.layouts().kindOf(layout);
        }

        /// How a leaf's values are encoded. Reads its segment.
        public Optional<String> encoding()
        {
            if (!layout.children().isEmpty() || layout.rowCount() == 0) {
                return Optional.empty();
            }
            Optional<String> encoding = context.open(layout, role.type()).describeEncoding();
            context.retainOnly(new BitSet());
            return encoding;
        }
    }
}
