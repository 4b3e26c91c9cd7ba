package gridcheck;

import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;

/** Reads arguments as the declared types want them, and writes an answer as JSON. */
final class Values {
    private static final Map<Type, String> NAMES = Map.ofEntries(
            Map.entry(int.class, "i32"), Map.entry(Integer.class, "i32"),
            Map.entry(long.class, "i64"), Map.entry(Long.class, "i64"),
            Map.entry(double.class, "f64"), Map.entry(Double.class, "f64"),
            Map.entry(boolean.class, "boolean"), Map.entry(Boolean.class, "boolean"),
            Map.entry(char.class, "character"), Map.entry(Character.class, "character"),
            Map.entry(String.class, "text"));

    private final byte[] request;
    private int position;

    Values(byte[] request) {
        this.request = request;
    }

    static String describe(Type type) {
        return element(type) != null ? "[" + describe(element(type)) : NAMES.getOrDefault(type, type.getTypeName());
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
                return takeList(erased(type), element(type), (int) integer());
        }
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

    private long integer() {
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

    static StringBuilder put(Object value, StringBuilder json) {
        if (value instanceof CharSequence || value instanceof Character) {
            json.append('"');
            for (char c : value.toString().toCharArray()) {
                json.append(c < ' ' || c == '"' || c == '\\' ? String.format("\\u%04x", (int) c) : c);
            }
            return json.append('"');
        } else if (value instanceof java.util.Collection) {
            return put(((java.util.Collection<?>) value).toArray(), json);
        } else if (value != null && value.getClass().isArray()) {
            json.append('[');
            for (int index = 0; index < Array.getLength(value); index++) {
                put(Array.get(value, index), json.append(index == 0 ? "" : ","));
            }
            return json.append(']');
        } else if (value instanceof BigInteger && ((BigInteger) value).bitLength() > 63) {
            return json.append("{\"integer\":\"").append(value).append("\"}");
        }
        boolean isNumber = value instanceof Number && Double.isFinite(((Number) value).doubleValue());
        return isNumber || value == null || value instanceof Boolean
                ? json.append(value)
                : put(value.toString(), json.append("{\"other\":")).append('}');
    }
}
