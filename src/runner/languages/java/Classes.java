package gridcheck;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The solution's class files, which every case defines anew. */
final class Classes {
    /** The length of a constant after its tag, by tag. Text has a length of its own. */
    private static final int[] LENGTHS = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    private static final byte TEXT = 1;
    private static final byte CLASS = 7;
    private static final byte METHOD = 10;

    private final Map<String, byte[]> files = new TreeMap<>();

    Classes(String folder) throws IOException {
        try (Stream<Path> paths = Files.walk(Paths.get(folder))) {
            for (Path path : paths.filter(path -> path.toString().endsWith(".class")).toArray(Path[]::new)) {
                String name = Paths.get(folder).relativize(path).toString().replace(File.separatorChar, '.');
                if (!name.startsWith("gridcheck.") && !name.startsWith("javafx.")) {
                    files.put(name.substring(0, name.lastIndexOf('.')), withExitCaught(Files.readAllBytes(path)));
                }
            }
        }
    }

    Set<String> names() {
        return files.keySet();
    }

    ClassLoader freshLoader() {
        return new ClassLoader(Classes.class.getClassLoader()) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                synchronized (getClassLoadingLock(name)) {
                    byte[] code = files.get(name);
                    Class<?> known = code == null ? getParent().loadClass(name) : findLoadedClass(name);
                    return known != null ? known : defineClass(name, code, 0, code.length);
                }
            }
        };
    }

    /** Points the constant that names {@code System.exit} at {@link Driver#exit} (JVMS 4.4). */
    private static byte[] withExitCaught(byte[] code) {
        ByteBuffer file = ByteBuffer.wrap(code);
        int count = file.getChar(8);
        int end = 10;
        List<Integer> starts = new ArrayList<>();
        starts.add(0);
        while (starts.size() < count) {
            int length = code[end] == TEXT ? 2 + file.getChar(end + 1) : LENGTHS[code[end]];
            starts.add(end);
            // A long or a double takes two numbers.
            if (code[end] != TEXT && length == 8) {
                starts.add(0);
            }
            end += 1 + length;
        }
        for (int start : starts) {
            if (start > 0 && code[start] == METHOD
                    && name(file, starts, start + 1).equals("java/lang/System")
                    && name(file, starts, start + 3).equals("exit")) {
                file.putChar(start + 1, (char) (count + 1));
            }
        }
        byte[] driver = "gridcheck/Driver".getBytes(StandardCharsets.UTF_8);
        ByteBuffer longer = ByteBuffer.allocate(code.length + driver.length + 6).put(code, 0, end);
        longer.put(TEXT).putChar((char) driver.length).put(driver).put(CLASS).putChar((char) count);
        return longer.put(code, end, code.length - end).putChar(8, (char) (count + 2)).array();
    }

    /** The name of the class or member whose number stands at this place. */
    private static String name(ByteBuffer file, List<Integer> starts, int place) {
        int text = starts.get(file.getChar(starts.get(file.getChar(place)) + 1));
        return new String(file.array(), text + 3, file.getChar(text + 1), StandardCharsets.UTF_8);
    }
}
