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
            throw notTheJudges(type, error);
        }
    }

    static Object find(Object root, int value) {
        return levelOrder(root).get(((List<?>) flatten(root)).indexOf(value));
    }

    static Object flatten(Object root) {
        List<Object> values = new ArrayList<>();
        try {
            Field value = root == null ? null : field(root.getClass(), "val");
            for (Object node : levelOrder(root)) {
                values.add(node == null ? null : value.get(node));
            }
        } catch (ReflectiveOperationException error) {
            throw notTheJudges(root.getClass(), error);
        }
        if (values.size() > MOST_NODES) {
            return "(nodes in a cycle)";
        }
        while (!values.isEmpty() && values.get(values.size() - 1) == null) {
            values.remove(values.size() - 1);
        }
        return values;
    }

    private static List<Object> levelOrder(Object root) {
        List<Object> queue = new ArrayList<>();
        queue.add(root);
        try {
            Field[] links = root == null ? new Field[0] : links(root.getClass());
            for (int index = 0; index < queue.size() && queue.size() <= MOST_NODES; index++) {
                for (int link = 0; queue.get(index) != null && link < links.length; link++) {
                    queue.add(links[link].get(queue.get(index)));
                }
            }
        } catch (ReflectiveOperationException error) {
            throw notTheJudges(root.getClass(), error);
        }
        return queue;
    }

    private static Error notTheJudges(Class<?> type, Exception error) {
        return new LinkageError(type.getName() + " is not the judge's: " + error);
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
