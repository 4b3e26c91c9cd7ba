package gridcheck;

import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Lists the solution's constructors and methods: Outline CLASSES OUTLINE. */
public final class Outline {
    private Outline() {}

    public static void main(String[] arguments) throws IOException, ClassNotFoundException {
        try (PrintStream outline = new PrintStream(arguments[1], "UTF-8")) {
            int number = 0;
            for (Executable function : functions(new Classes(arguments[0]))) {
                outline.println("function " + number++ + "\t" + describe(function));
            }
        }
    }

    /** A function's number is its place here. */
    static List<Executable> functions(Classes classes) throws ClassNotFoundException {
        List<Executable> all = new ArrayList<>();
        ClassLoader loader = classes.freshLoader();
        for (String name : classes.names()) {
            Class<?> type = loader.loadClass(name);
            all.addAll(type.getCanonicalName() == null ? List.of() : declaredBy(type));
        }
        all.removeIf(function -> function.isSynthetic() || Modifier.isAbstract(function.getModifiers()));
        all.sort(Comparator.comparing(Executable::toString));
        return all;
    }

    static List<Executable> declaredBy(Class<?> type) {
        List<Executable> all = new ArrayList<>(Arrays.asList(type.getDeclaredMethods()));
        all.addAll(Arrays.asList(type.getDeclaredConstructors()));
        return all;
    }

    private static String describe(Executable function) {
        Class<?> owner = function.getDeclaringClass();
        boolean isHidden = (function.getModifiers() & (Modifier.PRIVATE | Modifier.PROTECTED)) != 0
                || owner.isMemberClass() && !owner.getSimpleName().equals("Solution");
        Method method = function instanceof Method ? (Method) function : null;
        List<String> fields = new ArrayList<>(List.of(
                owner.getSimpleName(),
                method == null ? owner.getSimpleName() : method.getName(),
                isHidden ? "private" : "public",
                method == null ? "void" : Values.describeResult(method.getGenericReturnType()),
                ""));
        for (Parameter parameter : function.getParameters()) {
            if (!parameter.isImplicit()) {
                fields.add(parameter.getName() + " " + Values.describe(parameter.getParameterizedType()));
            }
        }
        return String.join("\t", fields);
    }
}
