package io.qfc.tools.file;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.qfc.format.file.QfcFile;
import io.qfc.format.layout.LayoutVisitor;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

import static java.util.Objects.requireNonNull;

/// Builds the layout tree as JSON. The bytes of a node include those of its children.
final class LayoutJson
        implements LayoutVisitor
{
    private final QfcFile file;
    /// The nodes that are entered and not yet left, above one that holds the root.
    private final Deque<ObjectNode> open = new ArrayDeque<>(List.of(JsonNodeFactory.instance.objectNode()));

    LayoutJson(QfcFile file)
    {
        this.file = requireNonNull(file, "file is null");
    }

    @Override
    public void enter(Node node)
    {
        List<Integer> segments = node.layout().segments();
        ObjectNode json = open.element().withArrayProperty("children").addObject()
                .put("name", node.role().name())
                .put("kind", node.kind().name())
                .put("rows", node.layout().rowCount())
                .put("bytes", segments.stream().mapToLong(id -> file.segment(id).length()).sum());
        node.encoding().ifPresent(encoding -> json.put("encoding", encoding));
        segments.forEach(id -> json.withArrayProperty("segments").add(id));
        open.push(json);
    }

    @Override
    public void leave(Node node)
    {
        long bytes = open.pop().get("bytes").asLong();
        open.element().put("bytes", open.element().path("bytes").asLong() + bytes);
    }

    JsonNode root()
    {
        return open.element().get("children").get(0);
    }
}
