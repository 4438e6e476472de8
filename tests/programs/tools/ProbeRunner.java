import java.io.File;
import java.net.*;
import java.util.concurrent.*;

/**
 * Takes a time limit in seconds, and the folder of Native. Then, for each pair of a class folder and a package,
 * prints what Main.probe() gives, on one line.
 */
public class ProbeRunner {
  public static void main(String[] args) throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    ClassLoader natives = new URLClassLoader(new URL[] {new File(args[1]).toURI().toURL()}, null);
    for (int i = 2; i < args.length; i += 2) {
      ClassLoader loader = new URLClassLoader(new URL[] {new File(args[i]).toURI().toURL()}, natives);
      String name = args[i + 1] + ".Main";
      Future<Object> result = threads.submit(() -> loader.loadClass(name).getMethod("probe").invoke(null));
      try {
        System.out.println(result.get(Long.parseLong(args[0]), TimeUnit.SECONDS));
      } catch (ExecutionException | TimeoutException e) {
        Throwable cause = e;
        while (cause.getCause() != null) cause = cause.getCause();
        System.out.println(cause.toString().replace('\n', ' '));
      }
    }
    System.exit(0);
  }
}
