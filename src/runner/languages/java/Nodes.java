package gridcheck;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;

/** Linked lists and binary trees, which travel as arrays: a tree in level order, with null for a missing child. */
final class Nodes {
    /** A list or a tree with more nodes than this is taken to have a cycle. */
    private static final int MOST_NODES = 1 << 22;

    private Nodes() {}

    static boolean isNode(Class<?> type) {
        return isTree(type) || type.getName().endsWith("ListNode");
    }

    static boolean isTree(Class<?> type) {
        return type.getName().endsWith("TreeNode");
    }

    static Object build(Class<?> type, List<Integer> values) {
        try {
            Constructor<?> constructor = type.getDeclaredConstructor(int.class);
            constructor.setAccessible(true);
            List<Object> nodes = new ArrayList<>();
            for (Integer value : values) {
                nodes.add(value == null ? null : constructor.newInstance(value));
            }
            Field[] links = links(type);
            int next = 1;
            for (Object node : nodes) {
                for (int link = 0; node != null && link < links.length && next < nodes.size(); link++) {
                    links[link].set(node, nodes.get(next++));
                }
            }
            return nodes.isEmpty() ? null : nodes.get(0);
        } catch (ReflectiveOperationException error) {
            throw new LinkageError(type.getName() + " is not the judge's: " + error);
        }
    }

    static Object flatten(Object root) {
        List<Object> values = new ArrayList<>();
        if (root == null) {
            return values;
        }
        try {
            Field value = field(root.getClass(), "val");
            Field[] links = links(root.getClass());
            List<Object> queue = new ArrayList<>();
            queue.add(root);
            for (int index = 0; index < queue.size(); index++) {
                Object node = queue.get(index);
                values.add(node == null ? null : value.get(node));
                for (int link = 0; node != null && link < links.length; link++) {
                    queue.add(links[link].get(node));
                }
                if (index > MOST_NODES) {
                    return "(nodes in a cycle)";
                }
            }
        } catch (ReflectiveOperationException error) {
            throw new LinkageError(root.getClass().getName() + " is not the judge's: " + error);
        }
        while (values.get(values.size() - 1) == null) {
            values.remove(values.size() - 1);
        }
        return values;
    }

    private static Field[] links(Class<?> type) throws NoSuchFieldException {
        return isTree(type) ? new Field[] {field(type, "left"), field(type, "right")} : new Field[] {field(type, "next")};
    }

    private static Field field(Class<?> type, String name) throws NoSuchFieldException {
        Field field = type.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
