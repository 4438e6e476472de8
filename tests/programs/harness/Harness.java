import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.tools.ToolProvider;

/**
 * Does the same to many programs in one JVM, since starting one takes longer than the work.
 *
 * <pre>
 * compile OUTPUT FOLDER...  compiles each folder of sources into OUTPUT/its name
 * run CLASS JAR...          runs each jar, and writes what it prints to JAR.out
 * verify JAR                prints each class that cannot be linked, with the kind of error
 * </pre>
 */
public class Harness {
    public static void main(String[] args) throws Exception {
        if (args[0].equals("verify")) verify(Path.of(args[1]));
        for (int i = 2; i < args.length; i++) {
            if (args[0].equals("compile")) compile(Path.of(args[i]), Path.of(args[1]));
            else run(Path.of(args[i]), args[1]);
        }
    }

    static void compile(Path sources, Path output) throws Exception {
        String classes = output.resolve(sources.getFileName()).toString();
        List<String> command = new ArrayList<>(List.of("--release", "8", "-g", "-proc:none", "-d", classes));
        try (var files = Files.walk(sources)) {
            files.map(Path::toString).filter(name -> name.endsWith(".java")).forEach(command::add);
        }
        int status = ToolProvider.getSystemJavaCompiler().run(null, null, null, command.toArray(new String[0]));
        if (status != 0) System.exit(status);
    }

    static URLClassLoader loaderOf(Path jar) throws Exception {
        return new URLClassLoader(new URL[] {jar.toUri().toURL()}, ClassLoader.getPlatformClassLoader());
    }

    static void run(Path jar, String mainClass) throws Exception {
        try (PrintStream out = new PrintStream(jar + ".out"); URLClassLoader loader = loaderOf(jar)) {
            System.setOut(out);
            try {
                loader.loadClass(mainClass).getMethod("main", String[].class).invoke(null, (Object) new String[0]);
            } catch (InvocationTargetException | LinkageError failure) {
                failure.printStackTrace(out);
            }
        }
    }

    static void verify(Path jar) throws Exception {
        try (ZipFile zip = new ZipFile(jar.toFile()); URLClassLoader loader = loaderOf(jar)) {
            for (String name : zip.stream().map(ZipEntry::getName).sorted().toList()) {
                if (!name.endsWith(".class") || name.contains("-")) continue;
                try {
                    // Asking for constructors links a class, which verifies it, and runs none of its code.
                    loader.loadClass(name.replace(".class", "").replace('/', '.')).getConstructors();
                } catch (LinkageError failure) {
                    System.out.println(name + " " + failure.getClass().getSimpleName());
                    System.err.println(failure);
                }
            }
        }
    }
}
