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
 * Runs compiled Java or Kotlin: Driver CLASSES SOURCE STACK_MB AMPLE_STACK_MB [ARGUMENTS].
 *
 * <p>With a number of arguments it calls {@code solution}, and without one {@code main}. Each case
 * defines the classes in a new class loader, so static fields start afresh.
 */
public final class Driver {
    private static final int MOST_FRAMES = 200;
    /** Made in advance, because there may be no room to make it when it is needed. */
    private static final byte[] OUT_OF_MEMORY = "memory\n".getBytes(StandardCharsets.UTF_8);

    private static OutputStream report;
    private static RandomAccessFile request;
    private static Classes classes;
    private static String source;
    private static long ampleStack;
    /** Negative for a program. */
    private static int count;
    private static String owner;
    private static boolean isSeeded;
    private static volatile boolean hasEnded;
    private static volatile PrintStream output;
    /** The solution's own threads are born into it. */
    private static final ThreadGroup THREADS = new ThreadGroup("solution") {
        @Override
        public void uncaughtException(Thread thread, Throwable error) {
            fail(error, true);
        }
    };

    private Driver() {}

    public static void main(String[] arguments) throws IOException {
        report = new FileOutputStream("/dev/fd/6", true);
        request = new RandomAccessFile("/dev/fd/5", "r");
        classes = new Classes(arguments[0]);
        source = arguments[1];
        count = arguments.length > 4 ? Integer.parseInt(arguments[4]) : -1;
        long stack = Long.parseLong(arguments[2]) << 20;
        ampleStack = Long.parseLong(arguments[3]) << 20;
        Runtime.getRuntime().addShutdownHook(new Thread(Driver::recordRunningLine));
        new Thread(THREADS, () -> serve(stack == ampleStack), "main", stack).start();
    }

    /** Stands in for {@code System.exit}, which would take the whole JVM with it. */
    public static void exit(int status) {
        Exit exit = new Exit(status);
        if (status != 0 || count >= 0) {
            fail(exit, true);
        }
        output.flush();
        hasEnded = true;
        throw exit;
    }

    private static void serve(boolean isStackAmple) {
        try (InputStream start = new FileInputStream("/dev/fd/3");
                OutputStream done = new FileOutputStream("/dev/fd/4")) {
            record("version " + kotlinVersion() + "Java " + System.getProperty("java.version"));
            findOwner();
            for (int mode; ; ) {
                done.write(new byte[] {'0', ' ', '0', '\n'});
                if ((mode = start.read()) < 0) {
                    break;
                }
                isSeeded = Character.isUpperCase(mode);
                if (Character.toLowerCase(mode) == 'q') {
                    runCase(isStackAmple);
                } else {
                    new Thread(THREADS, () -> runCase(true), "main", ampleStack).start();
                }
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
                boolean counts = count < 0 ? !thread.isDaemon() : thread.getName().equals("main");
                if (thread != Thread.currentThread() && counts) {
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
        for (String name : classes.names()) {
            Class<?> type = loader.loadClass(name);
            if (entry(type) != null && type.getSimpleName().equals(count < 0 ? "Main" : "Solution")) {
                owners = List.of(name);
                break;
            } else if (entry(type) != null) {
                owners.add(name);
            }
        }
        if (owners.size() != 1) {
            record(owners.isEmpty() ? "unfit" : "error each of " + owners + " has a method `" + (count < 0 ? "main`" : "solution`"));
            return;
        }
        owner = owners.get(0);
        for (Type type : count < 0 ? new Type[0] : entry(loader.loadClass(owner)).getGenericParameterTypes()) {
            record("parameter " + Values.describe(type));
        }
    }

    /** Among overloads, the one that is most public and takes most arrays is the judge's. */
    private static Method entry(Class<?> type) {
        Method best = null;
        for (Method method : type.getDeclaredMethods()) {
            boolean fits = count < 0
                    ? method.getName().equals("main") && method.getParameterCount() <= 1
                    : method.getName().equals("solution") && method.getParameterCount() == count;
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

    private static void runCase(boolean isStackAmple) {
        hasEnded = false;
        try {
            byte[] bytes = new byte[(int) request.length()];
            request.seek(0);
            request.readFully(bytes);
            OutputStream out = new CaseOutput(FileDescriptor.out);
            output = new PrintStream(count < 0 ? new BufferedOutputStream(out) : out, false, "UTF-8");
            System.setOut(output);
            System.setErr(count < 0 ? new PrintStream(new CaseOutput(FileDescriptor.err), false, "UTF-8") : output);
            System.setIn(new ByteArrayInputStream(count < 0 ? bytes : new byte[0]));

            Class<?> type = classes.freshLoader().loadClass(owner);
            Method method = entry(type);
            method.setAccessible(true);
            Object receiver = Modifier.isStatic(method.getModifiers()) ? null : instantiate(type);
            if (count < 0) {
                String[] words = isSeeded ? new String[] {new String(bytes, StandardCharsets.UTF_8)} : new String[0];
                method.invoke(receiver, java.util.Arrays.copyOf(new Object[] {words}, method.getParameterCount()));
            } else {
                Object answer = method.invoke(receiver, new Values(bytes).takeAll(method.getGenericParameterTypes()));
                record(Values.put(answer, new StringBuilder("answer ")).toString());
            }
        } catch (IOException | ReflectiveOperationException | LinkageError | VirtualMachineError error) {
            fail(error, isStackAmple);
        }
    }

    private static Object instantiate(Class<?> type) throws ReflectiveOperationException {
        boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        Class<?> outer = type.getEnclosingClass();
        Constructor<?> constructor = isInner ? type.getDeclaredConstructor(outer) : type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return isInner ? constructor.newInstance(instantiate(outer)) : constructor.newInstance();
    }

    private static void fail(Throwable error, boolean isStackAmple) {
        while (error instanceof InvocationTargetException || error instanceof ExceptionInInitializerError) {
            error = error.getCause();
        }
        if (hasEnded) {
            return;
        } else if (error instanceof OutOfMemoryError) {
            write(OUT_OF_MEMORY);
        } else if (error instanceof StackOverflowError && !isStackAmple) {
            record("again");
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
