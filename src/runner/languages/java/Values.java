package gridcheck;

import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;

/** Reads arguments as the declared types want them, and writes an answer as JSON. */
final class Values {
    private static final Map<Type, String> NAMES = new HashMap<>();

    static {
        String[] names = {"i32", "i64", "f64", "boolean", "character", "text"};
        Type[] primitive = {int.class, long.class, double.class, boolean.class, char.class, String.class};
        Type[] boxed = {Integer.class, Long.class, Double.class, Boolean.class, Character.class, String.class};
        for (int index = 0; index < names.length; index++) {
            NAMES.put(primitive[index], names[index]);
            NAMES.put(boxed[index], names[index]);
        }
    }

    private final byte[] request;
    private int position;
    /** The first list or tree of a call, in which a node that is given by its value lies. */
    private Object firstNodes;

    Values(byte[] request) {
        this.request = request;
    }

    static String describe(Type type) {
        if (Nodes.isNode(erased(type))) {
            return Nodes.isTree(erased(type)) ? "tree" : "list";
        }
        return element(type) != null ? "[" + describe(element(type)) : NAMES.getOrDefault(type, type.getTypeName());
    }

    /** Any type of the library can be an answer, but no class of the solution's own. */
    static String describeResult(Type type) {
        if (element(type) != null) {
            return "[" + describeResult(element(type));
        }
        boolean isOther = !NAMES.containsKey(type) && type != void.class && erased(type).getClassLoader() == null;
        return isOther ? "any" : describe(type);
    }

    /** The type of an array's or a list's elements, or null. */
    private static Type element(Type type) {
        Type element = type instanceof GenericArrayType
                ? ((GenericArrayType) type).getGenericComponentType()
                : erased(type).getComponentType();
        if (type instanceof ParameterizedType && Iterable.class.isAssignableFrom(erased(type))) {
            element = ((ParameterizedType) type).getActualTypeArguments()[0];
        }
        return element instanceof WildcardType ? ((WildcardType) element).getUpperBounds()[0] : element;
    }

    private static Class<?> erased(Type type) {
        if (type instanceof GenericArrayType) {
            return Array.newInstance(erased(element(type)), 0).getClass();
        }
        Type raw = type instanceof ParameterizedType ? ((ParameterizedType) type).getRawType() : type;
        return raw instanceof Class ? (Class<?>) raw : Object.class;
    }

    Object[] takeAll(Type[] types) {
        Object[] values = new Object[types.length];
        firstNodes = null;
        for (int index = 0; index < types.length; index++) {
            values[index] = take(types[index]);
        }
        return values;
    }

    private Object take(Type type) {
        switch (NAMES.getOrDefault(type, "")) {
            case "i32":
                return (int) integer();
            case "i64":
                return integer();
            case "f64":
                return Double.valueOf(word());
            case "boolean":
                return integer() != 0;
            case "character":
                return bytes((int) integer()).charAt(0);
            case "text":
                return bytes((int) integer());
            default:
                if (Nodes.isNode(erased(type))) {
                    return takeNodes(erased(type));
                }
                return takeList(erased(type), element(type), (int) integer());
        }
    }

    private Object takeNodes(Class<?> type) {
        List<Integer> values = new ArrayList<>();
        long count = integer();
        if (count < 0) {
            return Nodes.find(firstNodes, (int) integer());
        }
        for (long left = count; left > 0; left--) {
            values.add(Nodes.isTree(type) && integer() == 0 ? null : Integer.valueOf((int) integer()));
        }
        Object root = Nodes.build(type, values);
        firstNodes = firstNodes == null ? root : firstNodes;
        return root;
    }

    private Object takeList(Class<?> type, Type element, int length) {
        if (type == int[].class) {
            int[] numbers = new int[length];
            for (int index = 0; index < length; index++) {
                numbers[index] = (int) integer();
            }
            return numbers;
        }
        List<Object> list = type == LinkedList.class ? new LinkedList<>() : new ArrayList<>();
        Object array = type.isArray() ? Array.newInstance(type.getComponentType(), length) : null;
        for (int index = 0; index < length; index++) {
            if (array == null) {
                list.add(take(element));
            } else {
                Array.set(array, index, take(element));
            }
        }
        return array == null ? list : array;
    }

    long integer() {
        long sign = request[position] == '-' ? -1 : 1;
        long value = 0;
        for (position += sign < 0 ? 1 : 0; request[position++] != ' '; ) {
            value = 10 * value + sign * (request[position - 1] - '0');
        }
        return value;
    }

    private String word() {
        int length = 0;
        while (request[position + length] != ' ') {
            length++;
        }
        return bytes(length);
    }

    private String bytes(int length) {
        position += length + 1;
        return new String(request, position - length - 1, length, StandardCharsets.UTF_8);
    }

    /** The declared type tells an empty linked list or tree from no value. */
    static StringBuilder put(Object value, Type type, StringBuilder json) {
        Type element = element(type) == null ? Object.class : element(type);
        if (Nodes.isNode(value == null ? erased(type) : value.getClass())) {
            return put(Nodes.flatten(value), Object.class, json);
        } else if (value instanceof Map) {
            Object[] pairs = ((Map<?, ?>) value).entrySet().stream()
                    .map(entry -> new Object[] {entry.getKey(), entry.getValue()}).toArray();
            return put(pairs, Object.class, json.append("{\"map\":")).append('}');
        } else if (value != null && value.getClass() == HashSet.class) {
            return put(((HashSet<?>) value).toArray(), type, json.append("{\"set\":")).append('}');
        } else if (value instanceof CharSequence || value instanceof Character) {
            json.append('"');
            for (char c : value.toString().toCharArray()) {
                json.append(c < ' ' || c == '"' || c == '\\' ? String.format("\\u%04x", (int) c) : c);
            }
            return json.append('"');
        } else if (value instanceof java.util.Collection) {
            return put(((java.util.Collection<?>) value).toArray(), type, json);
        } else if (value != null && value.getClass().isArray()) {
            json.append('[');
            for (int index = 0; index < Array.getLength(value); index++) {
                put(Array.get(value, index), element, json.append(index == 0 ? "" : ","));
            }
            return json.append(']');
        } else if (value instanceof BigInteger && ((BigInteger) value).bitLength() > 63) {
            return json.append("{\"integer\":\"").append(value).append("\"}");
        }
        boolean isNumber = value instanceof Number && Double.isFinite(((Number) value).doubleValue());
        return isNumber || value == null || value instanceof Boolean
                ? json.append(value)
                : put(value.toString(), type, json.append("{\"other\":")).append('}');
    }
}
