import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.reflect.*;
import java.math.*;
import java.util.*;

/** Holds each public method of the supplement's classes, which the arguments name, against the JDK's namesake. */
public class SupplementOracle {
  static final PrintStream OUT = System.out;
  static final ByteArrayOutputStream PRINTED = new ByteArrayOutputStream();

  public static void main(String[] classNames) throws Exception {
    // Generating an accessor for each method would take most of the time.
    System.setProperty("sun.reflect.inflationThreshold", "1000000");
    System.setOut(new PrintStream(PRINTED));
    int agreeing = 0, all = 0;
    for (String name : classNames) {
      for (Method method : Class.forName(name.contains(".") ? name : "jopt.supplement." + name).getDeclaredMethods()) {
        if (!Modifier.isPublic(method.getModifiers())) continue;
        all++;
        String mismatch = mismatch(method);
        if (mismatch == null) agreeing++;
        else OUT.println(method + ": " + mismatch);
      }
    }
    OUT.println(agreeing + " methods agree");
    System.exit(all > 0 && agreeing == all ? 0 : 1);
  }

  static String mismatch(Method ours) throws Exception {
    Method reference = reference(ours);
    if (reference == null) return "there is nothing to hold it against";
    if (reference.getReturnType() != ours.getReturnType()) return "its result is not that of " + reference;
    int trials = Integer.getInteger("effort", 1) * (ours.getName().equals("arraycopy") ? 4000 : 200);
    boolean returned = false;
    for (int seed = 0; seed < trials; seed++) {
      Trial expected = new Trial(ours, seed), actual = new Trial(ours, seed);
      List<Object> wanted = expected.run(reference), got = actual.run(ours);
      returned |= expected.thrown == null;
      // The specification does not say which of two faults is reported.
      if (actual.hasNull && actual.thrown == NullPointerException.class && expected.thrown != null) continue;
      if (!wanted.equals(got)) {
        return "on " + describe(new Trial(ours, seed).arguments) + " expected " + wanted + ", got " + got;
      }
    }
    // Iterator.remove always throws.
    return returned || ours.getName().equals("remove") ? null : "no trial returned";
  }

  static Method reference(Method ours) {
    String simple = ours.getDeclaringClass().getSimpleName().replaceFirst("Methods$", "");
    Class<?>[] types = ours.getParameterTypes();
    for (String home : new String[] {"java.lang.", "java.util.", "java.util.function."}) {
      try {
        Class<?> owner = Class.forName(home + simple);
        Method method = find(owner, ours.getName(), types, true);
        if (method == null && types.length > 0 && types[0] == owner) {
          method = find(owner, ours.getName(), Arrays.copyOfRange(types, 1, types.length), false);
        }
        if (method != null) return method;
      } catch (ClassNotFoundException elsewhere) {
        continue;
      }
    }
    return find(Specified.class, ours.getName(), types, true);
  }

  static Method find(Class<?> owner, String name, Class<?>[] types, boolean isStatic) {
    try {
      Method method = owner.getMethod(name, types);
      return Modifier.isStatic(method.getModifiers()) == isStatic ? method : null;
    } catch (NoSuchMethodException absent) {
      return null;
    }
  }

  /** A form of the value that can be compared with `equals`, and printed. */
  static Object describe(Object value) {
    if (value instanceof Throwable || value instanceof Iterator) return value.getClass();
    if (value == null) return null;
    if (Proxy.isProxyClass(value.getClass())) return "a function";
    if (!value.getClass().isArray()) return value;
    List<Object> elements = new ArrayList<>();
    for (int i = 0; i < Array.getLength(value); i++) elements.add(describe(Array.get(value, i)));
    return elements;
  }

  static final Map<Class<?>, Method> ABSTRACT_METHODS = new HashMap<>();

  /** The one abstract method of a Comparator or of an interface in java.util.function; otherwise null. */
  static Method abstractMethod(Class<?> type) {
    if (type != Comparator.class && !type.getName().startsWith("java.util.function.")) return null;
    if (!ABSTRACT_METHODS.containsKey(type)) {
      for (Method method : type.getMethods()) {
        boolean isAbstract = Modifier.isAbstract(method.getModifiers());
        if (isAbstract && !method.getName().equals("equals")) ABSTRACT_METHODS.put(type, method);
      }
    }
    return ABSTRACT_METHODS.get(type);
  }

  /** One call. Two trials with the same seed have equal arguments, and share none that can change. */
  static final class Trial {
    static final long[] LONGS = {0, 1, -1, 2, 10, 16, 36, 37, 63, 64, 0x7f, 0x80, 0x9f, 0xa0, 0xff, 0x8000, 0xd800,
        0xdc00, 0xe000, 46341, 3037000500L, Integer.MAX_VALUE, Integer.MIN_VALUE, Long.MAX_VALUE, Long.MIN_VALUE};
    static final double[] DOUBLES = {0, 0.5, 0.49999999999999994, 0.49999997f, 1, 1.5, 2.5, 0x1p23 - 0.5, 0x1p23 + 1,
        0x1p31, 0x1p52 - 0.5, 0x1p52 + 1, 0x1p63, Float.MIN_VALUE, Float.MAX_VALUE, Double.MIN_VALUE,
        Double.MIN_NORMAL, Double.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NaN};
    static final String[] STRINGS = {"", "a", "ab", "abab", "ba", "Zz", "-", "+", "+7", "-0", "--1", "1 ", "1:", "@",
        "2147483647", "2147483648", "-2147483648", "-2147483649", "00000000000000000000012", "99999999999999999999"};
    static final Class<?>[] OBJECTS = {Integer.class, String.class, Long.class, Character.class, Short.class,
        Byte.class, Boolean.class, Float.class, Double.class, BigDecimal.class};
    static final Class<?>[] ARRAYS = {byte[].class, short[].class, char[].class, int[].class, long[].class,
        float[].class, double[].class, boolean[].class, Object[].class, String[].class, Object.class};
    static final List<String> TAKING_INDICES = Arrays.asList("ArraysMethods", "StringMethods", "SystemMethods");

    final String name;
    final Random random;
    final Class<?> objectType;
    final boolean takesIndices;
    final Object[] arguments;
    final List<Object> events = new ArrayList<>();
    boolean hasNull;
    Class<?> thrown;

    Trial(Method method, int seed) {
      name = method.getName();
      random = new Random(seed * 0x9e3779b97f4a7c15L);
      objectType = name.equals("requireNonNull") ? String.class : OBJECTS[random.nextInt(OBJECTS.length)];
      takesIndices = TAKING_INDICES.contains(method.getDeclaringClass().getSimpleName());
      Class<?>[] types = method.getParameterTypes();
      if (name.equals("arraycopy")) {
        types[0] = ARRAYS[random.nextInt(ARRAYS.length)];
        types[2] = oneIn(4) ? ARRAYS[random.nextInt(ARRAYS.length)] : types[0];
      }
      arguments = new Object[types.length];
      for (int i = 0; i < types.length; i++) arguments[i] = argument(types, i);
      if (name.equals("binarySearch") && arguments[0] != null) prepareSearch();
      events.clear();
    }

    boolean oneIn(int n) { return random.nextInt(n) == 0; }

    Object argument(Class<?>[] types, int i) {
      Class<?> type = types[i];
      if (!type.isPrimitive() && oneIn(12)) {
        hasNull = true;
        return null;
      }
      if (i > 0 && type == types[0] && abstractMethod(type) == null && oneIn(4)) {
        return type.isArray() && arguments[0] != null && oneIn(2) ? nearCopy(arguments[0]) : arguments[0];
      }
      if (type == int.class && takesIndices) {
        if (name.equals("copyInto")) return random.nextInt(6);
        boolean allocates = name.startsWith("copyOf") || name.equals("repeat");
        return oneIn(10) && !allocates ? value(type) : random.nextInt(i == 1 ? 6 : 14) - 1;
      }
      return value(type);
    }

    Object nearCopy(Object array) {
      int length = Array.getLength(array);
      Class<?> element = array.getClass().getComponentType();
      Object copy = Array.newInstance(element, length);
      System.arraycopy(array, 0, copy, 0, length);
      if (length > 0 && oneIn(2)) Array.set(copy, random.nextInt(length), value(element));
      return copy;
    }

    /** Sorts the array, and often makes one of its elements the key. */
    @SuppressWarnings("unchecked")
    void prepareSearch() {
      int length = Array.getLength(arguments[0]), last = arguments.length - 1;
      boolean ordered = arguments.length % 2 == 1;
      Object[] elements = new Object[length];
      for (int i = 0; i < length; i++) elements[i] = Array.get(arguments[0], i);
      Arrays.sort(elements, ordered ? (Comparator<Object>) arguments[last] : null);
      for (int i = 0; i < length; i++) Array.set(arguments[0], i, elements[i]);
      if (length > 0 && oneIn(2)) arguments[ordered ? last - 1 : last] = elements[random.nextInt(length)];
    }

    Object value(Class<?> type) {
      if (type == Object.class) return value(objectType);
      if (type == boolean.class || type == Boolean.class) return random.nextBoolean();
      if (type == byte.class || type == Byte.class) return (byte) integer();
      if (type == short.class || type == Short.class) return (short) integer();
      if (type == char.class || type == Character.class) return (char) integer();
      if (type == int.class || type == Integer.class) return (int) integer();
      if (type == long.class || type == Long.class) return integer();
      if (type == float.class && oneIn(4)) return Float.intBitsToFloat((int) integer());
      if (type == float.class || type == Float.class) return (float) real();
      if (type == double.class || type == Double.class) return real();
      if (type == String.class || type == CharSequence.class) return STRINGS[random.nextInt(STRINGS.length)];
      // 1.0 and 1.00 tie and are not equal, which shows whether a sort is stable.
      if (type == BigDecimal.class) return BigDecimal.valueOf(random.nextInt(4)).setScale(random.nextInt(4));
      if (type == Throwable.class) return new Throwable();
      if (type == Iterable.class) return Arrays.asList((Object[]) value(Object[].class));
      if (type == Iterator.class) return new Elements((Object[]) value(Object[].class));
      if (type == void.class) return null;
      if (!type.isArray()) return function(type);
      Object array = Array.newInstance(type.getComponentType(), random.nextInt(oneIn(8) ? 70 : 18));
      boolean holes = array instanceof Object[] && !name.equals("sort") && !name.equals("binarySearch");
      for (int i = 0; i < Array.getLength(array); i++) {
        if (!holes || !oneIn(8)) Array.set(array, i, value(type.getComponentType()));
      }
      return array;
    }

    long integer() {
      if (oneIn(2)) return LONGS[random.nextInt(LONGS.length)] - (oneIn(4) ? 1 : 0);
      return oneIn(4) ? random.nextInt(9) - 4 : random.nextLong() >> random.nextInt(64);
    }

    double real() {
      if (oneIn(2)) return DOUBLES[random.nextInt(DOUBLES.length)] * (oneIn(2) ? 1 : -1);
      if (oneIn(2)) return Math.scalb((double) integer(), -random.nextInt(8));
      return Double.longBitsToDouble(oneIn(2) ? integer() : random.nextLong());
    }

    /** A function that notes its calls. A comparator is a consistent order with many ties; others give any value. */
    Object function(Class<?> type) {
      Method method = abstractMethod(type);
      int identity = random.nextInt();
      Body body = inputs -> {
        if (!name.equals("sort")) events.add(Arrays.asList(identity, describe(inputs)));
        if (type != Comparator.class) return value(method.getReturnType());
        return (Objects.hashCode(inputs[0]) ^ identity) % 3 - (Objects.hashCode(inputs[1]) ^ identity) % 3;
      };
      return Proxy.newProxyInstance(null, new Class<?>[] {type}, (proxy, called, inputs) -> {
        if (!called.isDefault()) return body.apply(inputs);
        return INVOKE_DEFAULT.invoke(null, proxy, called, inputs);
      });
    }

    /** Gives all that the call shows: its result, the calls of functions, the arguments afterwards and the output. */
    List<Object> run(Method method) throws Exception {
      boolean isStatic = Modifier.isStatic(method.getModifiers());
      Object result = isStatic ? call(method, null, arguments)
                               : call(method, arguments[0], Arrays.copyOfRange(arguments, 1, arguments.length));
      Method applied = abstractMethod(method.getReturnType());
      if (result instanceof Class) thrown = (Class<?>) result;
      if (applied == null || thrown != null) events.add(describe(result));
      else for (int i = 0; i < 4; i++) events.add(call(applied, result, inputs(applied)));
      events.add(describe(arguments));
      System.out.print('.');  // The encoder holds a last high surrogate back until more follows.
      events.add(PRINTED.toString());
      PRINTED.reset();
      return events;
    }

    Object[] inputs(Method method) {
      Class<?>[] types = method.getParameterTypes();
      Object[] inputs = new Object[types.length];
      for (int i = 0; i < types.length; i++) inputs[i] = !types[i].isPrimitive() && oneIn(6) ? null : value(types[i]);
      return inputs;
    }

    /** Gives the result, or the class of the exception. */
    static Object call(Method method, Object receiver, Object[] inputs) throws Exception {
      if (receiver == null && !Modifier.isStatic(method.getModifiers())) return NullPointerException.class;
      try {
        return method.invoke(receiver, inputs);
      } catch (InvocationTargetException e) {
        return e.getCause().getClass();
      }
    }
  }

  interface Body { Object apply(Object[] inputs); }

  /** Java 16 has this method; looking it up lets the oracle compile for Java 8, as the supplement does. */
  static final Method INVOKE_DEFAULT =
      find(InvocationHandler.class, "invokeDefault", new Class<?>[] {Object.class, Method.class, Object[].class}, true);

  /** Overrides none of Iterator's default methods. */
  static final class Elements implements Iterator<Object> {
    final Object[] elements;
    int position;

    Elements(Object[] elements) { this.elements = elements; }

    @Override public boolean hasNext() { return position < elements.length; }
    @Override public Object next() { return elements[position++]; }
  }

  /** What JDK 17 lacks, straight from its specification. */
  public static final class Specified {
    public static void print(Object o) { System.out.print(o); }
    public static void println(Object o) { System.out.println(o); }
    public static void println() { System.out.println(); }

    public static int ceilDiv(int x, int y) { return (int) ceilDiv((long) x, y); }
    public static long ceilDiv(long x, int y) { return ceilDiv(x, (long) y); }
    public static long ceilDiv(long x, long y) { return divide(x, y, RoundingMode.CEILING).longValue(); }
    public static int ceilMod(int x, int y) { return x - ceilDiv(x, y) * y; }
    public static int ceilMod(long x, int y) { return (int) (x - ceilDiv(x, y) * y); }
    public static long ceilMod(long x, long y) { return x - ceilDiv(x, y) * y; }
    public static int divideExact(int x, int y) { return divide(x, y, RoundingMode.DOWN).intValueExact(); }
    public static long divideExact(long x, long y) { return divide(x, y, RoundingMode.DOWN).longValueExact(); }
    public static int floorDivExact(int x, int y) { return divide(x, y, RoundingMode.FLOOR).intValueExact(); }
    public static long floorDivExact(long x, long y) { return divide(x, y, RoundingMode.FLOOR).longValueExact(); }
    public static int ceilDivExact(int x, int y) { return divide(x, y, RoundingMode.CEILING).intValueExact(); }
    public static long ceilDivExact(long x, long y) { return divide(x, y, RoundingMode.CEILING).longValueExact(); }

    static BigDecimal divide(long x, long y, RoundingMode mode) {
      return BigDecimal.valueOf(x).divide(BigDecimal.valueOf(y), 0, mode);
    }

    public static long unsignedMultiplyHigh(long x, long y) {
      BigInteger product = new BigInteger(Long.toUnsignedString(x)).multiply(new BigInteger(Long.toUnsignedString(y)));
      return product.shiftRight(64).longValue();
    }

    public static int clamp(long x, int min, int max) { return (int) clamp(x, (long) min, (long) max); }
    public static float clamp(float x, float min, float max) { return (float) clamp((double) x, min, max); }

    public static long clamp(long x, long min, long max) {
      if (min > max) throw new IllegalArgumentException();
      return Math.max(min, Math.min(x, max));
    }

    public static double clamp(double x, double min, double max) {
      if (Double.isNaN(min) || Double.isNaN(max) || Double.compare(min, max) > 0) throw new IllegalArgumentException();
      return Math.max(min, Math.min(x, max));
    }

    public static int lengthOfRange(int length, int from, int to) {
      if (from > to) throw new IllegalArgumentException();
      if (from < 0 || from > length) throw new ArrayIndexOutOfBoundsException();
      return to - from;
    }

    public static void copy(long[] from, int start, long[] to, int at, int count) {
      System.arraycopy(from, start, to, at, count);
    }

    public static void copy(double[] from, int start, double[] to, int at, int count) {
      System.arraycopy(from, start, to, at, count);
    }

    public static void copyInto(Object[] from, int start, Object[] to) {
      int count = Math.min(from.length - start, to.length);
      if (count > 0) System.arraycopy(from, start, to, 0, count);
    }
  }
}
