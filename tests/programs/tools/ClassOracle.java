import java.io.*;
import java.net.*;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;
import java.util.zip.*;
import org.objectweb.asm.*;
import org.objectweb.asm.tree.*;

/** Judges class files by ASM and by the JVM. Each command prints what is wrong, then a count. */
public class ClassOracle {
  public static void main(String[] args) throws Exception {
    switch (args[0]) {
      case "extract" -> extract(args[1], args[2]);
      case "compare" -> compare(args[1], args[2]);
      case "verify" -> verify(args[1]);
      default -> throw new IllegalArgumentException(args[0]);
    }
  }

  /** Copies the classes of one of the JDK's modules into a jar. */
  static void extract(String module, String jar) throws IOException {
    Path root = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules", module);
    try (var out = new ZipOutputStream(new BufferedOutputStream(new FileOutputStream(jar)));
        Stream<Path> files = Files.walk(root)) {
      out.setLevel(0);
      for (Path file : files.filter(f -> isClass(f.toString())).distinct().toList()) {
        out.putNextEntry(new ZipEntry(root.relativize(file).toString()));
        Files.copy(file, out);
      }
    }
  }

  /** Whether the classes of two jars mean the same, whatever their pools and stack maps are like. */
  static void compare(String first, String second) throws IOException {
    try (var one = new ZipFile(first); var other = new ZipFile(second)) {
      List<String> names = classesIn(one);
      if (!Set.copyOf(names).equals(Set.copyOf(classesIn(other)))) System.out.println("other classes");
      for (String name : names) {
        if (!Arrays.equals(normalForm(one, name), normalForm(other, name))) System.out.println(name + " differs");
      }
      System.out.println(names.size() + " classes compared");
    }
  }

  /** Links each class of a jar on the class path, which makes the JVM verify it. */
  static void verify(String jar) throws IOException {
    int verified = 0;
    try (var zip = new ZipFile(jar)) {
      for (String file : classesIn(zip)) {
        String name = file.substring(0, file.lastIndexOf('.')).replace('/', '.');
        try {
          Class.forName(name, false, ClassLoader.getSystemClassLoader()).getDeclaredConstructors();
          verified++;
        } catch (LinkageError | ClassNotFoundException e) {
          System.out.println(name + ": " + e);
        }
      }
    }
    System.out.println(verified + " classes verified");
  }

  static List<String> classesIn(ZipFile jar) {
    return jar.stream().map(ZipEntry::getName).filter(ClassOracle::isClass).toList();
  }

  static boolean isClass(String name) {
    return name.endsWith(".class") && !name.endsWith("module-info.class") && !name.startsWith("META-INF/");
  }

  static byte[] normalForm(ZipFile jar, String name) throws IOException {
    var type = new ClassNode();
    new ClassReader(jar.getInputStream(jar.getEntry(name))).accept(type, ClassReader.SKIP_FRAMES);
    if (type.attrs != null) type.attrs.removeIf(attribute -> attribute.type.equals("jopt.Facts"));
    type.methods.forEach(ClassOracle::removeIdleLineNumbers);
    var writer = new ClassWriter(0);
    type.accept(writer);
    return writer.toByteArray();
  }

  /** Leaves only the line numbers that change the line of an instruction. */
  static void removeIdleLineNumbers(MethodNode method) {
    int current = 0;
    for (AbstractInsnNode node : method.instructions.toArray()) {
      if (!(node instanceof LineNumberNode number)) continue;
      if (number.line == current || node.getNext() instanceof LineNumberNode) {
        method.instructions.remove(node);
      } else {
        current = number.line;
      }
    }
  }
}
