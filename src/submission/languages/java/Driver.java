package gridcheck;

import java.io.BufferedReader;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Answers cases with a Java solution: Driver CLASSES SOURCE GRIDS MEMORY_MB.
 *
 * <p>Each case defines the solution's classes in a new class loader, so static fields start afresh.
 */
final class Driver {
    private static final int LONGEST_REPLY = 1000;
    private static final long STACK_BYTES = 32L << 20;
    /** Made in advance, because there may be no room to make it when it is needed. */
    private static final byte[] OUT_OF_MEMORY = encode("memory");

    private final Map<String, byte[]> classes = new TreeMap<>();
    private final String source;
    private final Class<?>[] parameters;

    private Driver(String source, int grids) {
        this.source = source;
        parameters = new Class<?>[grids];
        Arrays.fill(parameters, int[][].class);
    }

    public static void main(String[] arguments) {
        Driver driver = new Driver(arguments[1], Integer.parseInt(arguments[2]));
        Runnable serve = () -> {
            try {
                driver.serve(Paths.get(arguments[0]));
            } catch (IOException | ReflectiveOperationException error) {
                error.printStackTrace();
            } finally {
                // Threads that a solution has started must not keep the process alive.
                Runtime.getRuntime().halt(1);
            }
        };
        new Thread(null, serve, "main", STACK_BYTES).start();
    }

    private void serve(Path folder) throws IOException, ReflectiveOperationException {
        readClasses(folder);
        try (BufferedReader requests = new BufferedReader(new FileReader("/dev/fd/3"));
                OutputStream replies = new FileOutputStream("/dev/fd/4")) {
            List<String> owners = findOwners();
            if (owners.size() != 1) {
                String problem = owners.isEmpty() ? "no class has" : "each of " + owners + " has";
                String signature = "a method `solution` with " + parameters.length + " int[][] parameter(s)";
                replies.write(encode("error 0 " + problem + " " + signature));
                return;
            }
            replies.write(encode("ready"));
            for (String request = requests.readLine(); request != null; request = requests.readLine()) {
                replies.write(answer(owners.get(0), request));
            }
        }
    }

    private void readClasses(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toArray(Path[]::new)) {
                String name = folder.relativize(file).toString().replace(File.separatorChar, '.');
                if (!name.startsWith(Driver.class.getName())) {
                    classes.put(name.substring(0, name.lastIndexOf('.')), Files.readAllBytes(file));
                }
            }
        }
    }

    /** The classes that have the method, or only the one named Solution if that is among them. */
    private List<String> findOwners() throws ClassNotFoundException {
        List<String> owners = new ArrayList<>();
        ClassLoader loader = new FreshLoader();
        for (String name : classes.keySet()) {
            Class<?> type = loader.loadClass(name);
            boolean isOwner = Arrays.stream(type.getDeclaredMethods()).anyMatch(method ->
                    method.getName().equals("solution")
                            && Arrays.equals(method.getParameterTypes(), parameters)
                            && !Modifier.isAbstract(method.getModifiers()));
            if (isOwner && type.getSimpleName().equals("Solution")) {
                return Arrays.asList(name);
            } else if (isOwner) {
                owners.add(name);
            }
        }
        return owners;
    }

    private byte[] answer(String owner, String request) throws IOException {
        PrintStream output = new PrintStream(new CappedOutput(), false, "UTF-8");
        System.setOut(output);
        System.setErr(output);
        try {
            Class<?> type = new FreshLoader().loadClass(owner);
            Method method = type.getDeclaredMethod("solution", parameters);
            method.setAccessible(true);
            Object receiver = Modifier.isStatic(method.getModifiers()) ? null : instantiate(type);
            Object value = method.invoke(receiver, parse(request));
            return encode("answer " + (value instanceof String ? "\"" + value + "\"" : value));
        } catch (ReflectiveOperationException | LinkageError | VirtualMachineError wrapper) {
            Throwable error = wrapper;
            while (error instanceof InvocationTargetException || error instanceof ExceptionInInitializerError) {
                error = error.getCause();
            }
            return error instanceof OutOfMemoryError ? OUT_OF_MEMORY : encode("crash " + describe(error));
        }
    }

    private static Object instantiate(Class<?> type) throws ReflectiveOperationException {
        boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        Class<?> outer = type.getEnclosingClass();
        Constructor<?> constructor = isInner ? type.getDeclaredConstructor(outer) : type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return isInner ? constructor.newInstance(instantiate(outer)) : constructor.newInstance();
    }

    /** The line in the user's file, or 0, and what was thrown. */
    private String describe(Throwable error) {
        Stream<StackTraceElement> frames = Arrays.stream(error.getStackTrace());
        Stream<StackTraceElement> theirs = frames.filter(frame -> source.equals(frame.getFileName()));
        return theirs.mapToInt(StackTraceElement::getLineNumber).findFirst().orElse(0) + " " + error;
    }

    /** The grids of one line of JSON, in which every digit is a cell. */
    private static Object[] parse(String request) {
        List<int[][]> grids = new ArrayList<>();
        for (int start = request.indexOf("[["); start >= 0; start = request.indexOf("[[", start + 1)) {
            String[] rows = request.substring(start + 2, request.indexOf("]]", start)).split("]");
            int[][] grid = new int[rows.length][];
            for (int row = 0; row < rows.length; row++) {
                grid[row] = rows[row].chars().filter(Character::isDigit).map(digit -> digit - '0').toArray();
            }
            grids.add(grid);
        }
        return grids.toArray();
    }

    private static byte[] encode(String reply) {
        String line = reply.substring(0, Math.min(reply.length(), LONGEST_REPLY)).replace('\n', ' ');
        return (line + "\n").getBytes(StandardCharsets.UTF_8);
    }

    /** Knows the solution's classes and the platform's, but not the class path. */
    private final class FreshLoader extends ClassLoader {
        FreshLoader() {
            super(ClassLoader.getSystemClassLoader().getParent());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] code = classes.get(name);
            if (code == null) {
                throw new ClassNotFoundException(name);
            }
            return defineClass(name, code, 0, code.length);
        }
    }

    /** Unbuffered, so that nothing is lost in a crash, and silent beyond what gridcheck keeps. */
    private static final class CappedOutput extends OutputStream {
        private static final OutputStream OUT = new FileOutputStream(FileDescriptor.out);
        private int room = 4096;

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            int count = Math.min(length, room);
            if (count > 0) {
                room -= count;
                OUT.write(bytes, offset, count);
            }
        }
    }
}
