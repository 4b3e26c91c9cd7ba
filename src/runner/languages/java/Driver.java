package gridcheck;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.RandomAccessFile;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/**
 * Runs compiled Java or Kotlin: Driver CLASSES SOURCE [CALLEE [plain]].
 *
 * <p>CALLEE is a function's number, or {@code calls} for a sequence of them. Without one it calls
 * {@code main}. Each case defines the classes in a new class loader, so static fields start afresh.
 * A plain harness takes one case, and leaves the classes as they are.
 */
public final class Driver {
    private static final int MOST_FRAMES = 200;
    /** Made in advance, because there may be no room to make it when it is needed. */
    private static final byte[] OUT_OF_MEMORY = "memory\n".getBytes(StandardCharsets.UTF_8);

    private static OutputStream report;
    private static RandomAccessFile request;
    private static Classes classes;
    private static String source;
    /** Null for a program. */
    private static String callee;
    private static List<Executable> functions;
    private static boolean isPlain;
    private static Executable main;
    private static volatile boolean hasEnded;
    private static volatile PrintStream output;
    /** The solution's own threads are born into it. */
    private static final ThreadGroup THREADS = new ThreadGroup("solution") {
        @Override
        public void uncaughtException(Thread thread, Throwable error) {
            fail(error);
        }
    };

    private Driver() {}

    public static void main(String[] arguments) throws IOException {
        report = new FileOutputStream("/dev/fd/6", true);
        request = new RandomAccessFile("/dev/fd/5", "r");
        classes = new Classes(arguments[0]);
        source = arguments[1];
        callee = arguments.length > 2 ? arguments[2] : null;
        isPlain = arguments.length > 3;
        Runtime.getRuntime().addShutdownHook(new Thread(Driver::recordRunningLine));
        new Thread(THREADS, Driver::serve, "main").start();
    }

    /** Stands in for {@code System.exit}, which would take the whole JVM with it. */
    public static void exit(int status) {
        Exit exit = new Exit(status);
        if (status != 0 || callee != null) {
            fail(exit);
        }
        output.flush();
        hasEnded = true;
        throw exit;
    }

    private static void serve() {
        try (InputStream start = new FileInputStream("/dev/fd/3");
                OutputStream done = new FileOutputStream("/dev/fd/4")) {
            record("version " + kotlinVersion() + "Java " + System.getProperty("java.version"));
            functions = Outline.functions(classes);
            if (callee == null) {
                findMain();
            }
            for (int mode; ; ) {
                done.write(new byte[] {'0', ' ', '0', '\n'});
                if ((mode = start.read()) < 0) {
                    break;
                }
                runCase(mode);
                awaitThreads();
                output.flush();
                if (!FileDescriptor.in.valid() || !FileDescriptor.out.valid() || THREADS.activeCount() > 1) {
                    record("spent");
                }
            }
        } catch (IOException | ReflectiveOperationException | InterruptedException error) {
            error.printStackTrace();
        } finally {
            // Threads that a solution has started must not keep the process alive.
            Runtime.getRuntime().halt(1);
        }
    }

    private static String kotlinVersion() throws ReflectiveOperationException {
        boolean isKotlin = source.endsWith(".kt");
        return isKotlin ? "Kotlin " + Class.forName("kotlin.KotlinVersion").getField("CURRENT").get(null) + " on " : "";
    }

    /** A program goes on until its last thread has ended. */
    private static void awaitThreads() throws InterruptedException {
        for (boolean isBusy = THREADS.activeCount() > 1; isBusy; ) {
            isBusy = false;
            for (Thread thread : threads()) {
                if (thread != Thread.currentThread() && callee == null && !thread.isDaemon()) {
                    thread.join(20);
                    isBusy = !hasEnded;
                }
            }
        }
    }

    private static Thread[] threads() {
        Thread[] threads = new Thread[THREADS.activeCount() + 8];
        return Arrays.copyOf(threads, THREADS.enumerate(threads));
    }

    /** The only one, or else the one in the class with the judge's name. */
    private static void findMain() {
        List<Executable> mains = new ArrayList<>(functions);
        mains.removeIf(it -> !it.getName().equals("main") || it.getParameterCount() > 1);
        preferring(mains, it -> it.getDeclaringClass().getSimpleName().equals("Main"));
        preferring(mains, it -> Arrays.equals(it.getParameterTypes(), new Class<?>[] {String[].class}));
        main = mains.size() == 1 ? mains.get(0) : null;
        String trouble = mains.isEmpty() ? "unfit" : "error several classes have a method `main`: " + mains;
        record(main == null ? trouble : "main " + main.getDeclaringClass().getName());
    }

    private static void preferring(List<Executable> functions, Predicate<Executable> isBetter) {
        if (functions.stream().anyMatch(isBetter)) {
            functions.removeIf(isBetter.negate());
        }
    }

    private static void runCase(int mode) {
        hasEnded = false;
        try {
            byte[] bytes = new byte[(int) request.length()];
            request.seek(0);
            request.readFully(bytes);
            // On macOS the file shares its offset with standard input.
            request.seek(0);
            OutputStream out = new CaseOutput(FileDescriptor.out);
            output = new PrintStream(callee == null ? new BufferedOutputStream(out) : out, false, "UTF-8");
            System.setOut(output);
            System.setErr(callee == null ? new PrintStream(new CaseOutput(FileDescriptor.err), false, "UTF-8") : output);
            System.setIn(new ByteArrayInputStream(callee == null ? bytes : new byte[0]));

            ClassLoader loader = isPlain ? Driver.class.getClassLoader() : classes.freshLoader();
            if (callee == null) {
                String[] words = mode == 'w' ? new String(bytes, StandardCharsets.UTF_8).split("\n") : new String[0];
                call((Method) defined(main, loader), Arrays.copyOf(new Object[] {words}, main.getParameterCount()));
            } else if (callee.equals("calls")) {
                record(callClass(new Values(bytes), loader));
            } else {
                Method method = (Method) defined(functions.get(Integer.parseInt(callee)), loader);
                record(callFunction(method, new Values(bytes), mode == 'a'));
            }
        } catch (IOException | ReflectiveOperationException | LinkageError | VirtualMachineError error) {
            fail(error);
        }
    }

    /** The same function, in this loader's copy of its class. */
    private static Executable defined(Executable function, ClassLoader loader) throws ClassNotFoundException {
        List<Executable> all = Outline.declaredBy(loader.loadClass(function.getDeclaringClass().getName()));
        all.removeIf(it -> !it.getName().equals(function.getName()) || !it.toString().equals(function.toString()));
        all.get(0).setAccessible(true);
        return all.get(0);
    }

    private static Object call(Method method, Object[] given) throws ReflectiveOperationException {
        boolean isStatic = Modifier.isStatic(method.getModifiers());
        return method.invoke(isStatic ? null : instantiate(method.getDeclaringClass()), given);
    }

    private static String callFunction(Method method, Values values, boolean withArguments)
            throws ReflectiveOperationException {
        Type[] types = method.getGenericParameterTypes();
        Object[] given = values.takeAll(types);
        Object result = call(method, given);
        StringBuilder json = new StringBuilder(withArguments ? "answer [" : "answer ");
        for (int index = 0; withArguments && index < given.length; index++) {
            Values.put(given[index], types[index], json).append(',');
        }
        return Values.put(result, method.getGenericReturnType(), json).append(withArguments ? "]" : "").toString();
    }

    private static String callClass(Values values, ClassLoader loader) throws ReflectiveOperationException {
        Executable[] known = new Executable[functions.size()];
        StringBuilder json = new StringBuilder("answer [null");
        Object instance = null;
        for (long left = values.integer(); left > 0; left--) {
            int number = (int) values.integer();
            known[number] = known[number] == null ? defined(functions.get(number), loader) : known[number];
            Object[] given = values.takeAll(known[number].getGenericParameterTypes());
            if (known[number] instanceof Method) {
                Method method = (Method) known[number];
                Values.put(method.invoke(instance, given), method.getGenericReturnType(), json.append(','));
            } else {
                instance = ((Constructor<?>) known[number]).newInstance(given);
            }
        }
        return json.append(']').toString();
    }

    private static Object instantiate(Class<?> type) throws ReflectiveOperationException {
        boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        Class<?> outer = type.getEnclosingClass();
        Constructor<?> constructor = isInner ? type.getDeclaredConstructor(outer) : type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return isInner ? constructor.newInstance(instantiate(outer)) : constructor.newInstance();
    }

    private static void fail(Throwable error) {
        while (error instanceof InvocationTargetException || error instanceof ExceptionInInitializerError) {
            error = error.getCause();
        }
        if (hasEnded) {
            return;
        } else if (error instanceof OutOfMemoryError) {
            write(OUT_OF_MEMORY);
        } else {
            recordFrames(error.getStackTrace());
            record("crash " + error);
        }
        output.flush();
        hasEnded = true;
    }

    private static void recordRunningLine() {
        for (Thread thread : threads()) {
            if (thread.getState() == Thread.State.RUNNABLE || threads().length == 1) {
                recordFrames(thread.getStackTrace());
            }
        }
    }

    private static void recordFrames(StackTraceElement[] frames) {
        Arrays.stream(frames)
                .filter(frame -> source.equals(frame.getFileName()))
                .limit(MOST_FRAMES)
                .forEach(frame -> record("frame " + frame.getLineNumber() + " " + frame.getMethodName()));
    }

    private static void record(String line) {
        write((line.replace('\n', ' ') + "\n").getBytes(StandardCharsets.UTF_8));
    }

    private static void write(byte[] bytes) {
        try {
            report.write(bytes);
        } catch (IOException error) {
            Runtime.getRuntime().halt(1);
        }
    }

    private static final class Exit extends Error {
        private static final long serialVersionUID = 1;

        Exit(int status) {
            super("called exit(" + status + ")");
        }

        @Override
        public String toString() {
            return getMessage();
        }
    }

    /** Closing it leaves the real stream open, and nothing gets through after an exit. */
    private static final class CaseOutput extends OutputStream {
        private static final OutputStream OUT = new FileOutputStream(FileDescriptor.out);
        private static final OutputStream ERR = new FileOutputStream(FileDescriptor.err);
        private final OutputStream real;

        CaseOutput(FileDescriptor descriptor) {
            real = descriptor == FileDescriptor.out ? OUT : ERR;
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            if (!hasEnded) {
                real.write(bytes, offset, length);
            }
        }
    }
}
