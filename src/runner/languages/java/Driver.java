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
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs compiled Java or Kotlin: Driver CLASSES SOURCE [ARGUMENTS NAME [plain]].
 *
 * <p>With a number of arguments it calls the method NAME, and without one {@code main}. Each case
 * defines the classes in a new class loader, so static fields start afresh. A plain harness takes
 * one case, and leaves the classes as they are. All of this compiles with JDK 8.
 */
public final class Driver {
    private static final int MOST_FRAMES = 200;
    /** Made in advance, because there may be no room to make it when it is needed. */
    private static final byte[] OUT_OF_MEMORY = "memory\n".getBytes(StandardCharsets.UTF_8);

    private static OutputStream report;
    private static RandomAccessFile request;
    private static Classes classes;
    private static String source;
    private static String name;
    private static boolean isPlain;
    /** Negative for a program. */
    private static int count;
    private static String owner;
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
        count = arguments.length > 2 ? Integer.parseInt(arguments[2]) : -1;
        name = count < 0 ? "main" : arguments[3];
        isPlain = arguments.length > 4;
        Runtime.getRuntime().addShutdownHook(new Thread(Driver::recordRunningLine));
        new Thread(THREADS, Driver::serve, "main").start();
    }

    /** Stands in for {@code System.exit}, which would take the whole JVM with it. */
    public static void exit(int status) {
        Exit exit = new Exit(status);
        if (status != 0 || count >= 0) {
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
            findOwner();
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
                if (thread != Thread.currentThread() && count < 0 && !thread.isDaemon()) {
                    thread.join(20);
                    isBusy = !hasEnded;
                }
            }
        }
    }

    private static Thread[] threads() {
        Thread[] threads = new Thread[THREADS.activeCount() + 8];
        return java.util.Arrays.copyOf(threads, THREADS.enumerate(threads));
    }

    /** The class to call: the only one that can be, or else the one with the judge's name for it. */
    private static void findOwner() throws ClassNotFoundException {
        List<String> owners = new ArrayList<>();
        ClassLoader loader = classes.freshLoader();
        for (String className : classes.names()) {
            Class<?> type = loader.loadClass(className);
            if (entry(type) != null && type.getSimpleName().equals(count < 0 ? "Main" : "Solution")) {
                owners = java.util.Collections.singletonList(className);
                break;
            } else if (entry(type) != null) {
                owners.add(className);
            }
        }
        if (owners.size() != 1) {
            record(owners.isEmpty() ? "unfit" : "error each of " + owners + " has a method `" + name + "`");
            return;
        }
        owner = owners.get(0);
        if (count < 0) {
            record("main " + owner);
        }
        for (Type type : count < 0 ? new Type[0] : entry(loader.loadClass(owner)).getGenericParameterTypes()) {
            record("parameter " + Values.describe(type));
        }
    }

    /** Among overloads, the one that is most public and takes most arrays is the judge's. */
    private static Method entry(Class<?> type) {
        Method best = null;
        for (Method method : type.getDeclaredMethods()) {
            int taken = method.getParameterCount();
            boolean fits = method.getName().equals(name) && (count < 0 ? taken <= 1 : taken == count);
            if (fits && !Modifier.isAbstract(method.getModifiers()) && (best == null || merit(method) > merit(best))) {
                best = method;
            }
        }
        return best;
    }

    private static int merit(Method method) {
        int arrays = method.toString().split("\\[", -1).length;
        return (Modifier.isPublic(method.getModifiers()) ? 1000 : 0) + arrays;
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
            output = new PrintStream(count < 0 ? new BufferedOutputStream(out) : out, false, "UTF-8");
            System.setOut(output);
            System.setErr(count < 0 ? new PrintStream(new CaseOutput(FileDescriptor.err), false, "UTF-8") : output);
            System.setIn(new ByteArrayInputStream(count < 0 ? bytes : new byte[0]));

            Class<?> type = (isPlain ? Driver.class.getClassLoader() : classes.freshLoader()).loadClass(owner);
            Method method = entry(type);
            method.setAccessible(true);
            Object receiver = Modifier.isStatic(method.getModifiers()) ? null : instantiate(type);
            if (count < 0) {
                String[] words = mode == 'w' ? new String(bytes, StandardCharsets.UTF_8).split("\n") : new String[0];
                method.invoke(receiver, java.util.Arrays.copyOf(new Object[] {words}, method.getParameterCount()));
            } else {
                Type[] types = method.getGenericParameterTypes();
                Object[] given = new Values(bytes).takeAll(types);
                Object answer = method.invoke(receiver, given);
                StringBuilder json = new StringBuilder("answer ");
                if (mode == 'a') {
                    for (int index = 0; index < count; index++) {
                        Values.put(given[index], types[index], json.append(index == 0 ? '[' : ','));
                    }
                    record(json.append(count == 0 ? "[]" : "]").toString());
                } else {
                    record(Values.put(answer, method.getGenericReturnType(), json).toString());
                }
            }
        } catch (IOException | ReflectiveOperationException | LinkageError | VirtualMachineError error) {
            fail(error);
        }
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
        java.util.Arrays.stream(frames)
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
