import java.lang.instrument.Instrumentation;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/** Asks the JVM for the sizes of objects, which it tells only to an agent. */
public final class Scale {
  private static Instrumentation jvm;

  public static void premain(String options, Instrumentation instrumentation) {
    jvm = instrumentation;
  }

  static long shallow(Object object) {
    return jvm.getObjectSize(object);
  }

  /** Of a string, a builder or an array of them, with the text. What they share counts once. */
  static long weigh(Object object) {
    return weigh(object, Collections.newSetFromMap(new IdentityHashMap<>()));
  }

  private static long weigh(Object object, Set<Object> seen) {
    if (object == null || !seen.add(object)) return 0;
    long bytes = shallow(object);
    if (object instanceof CharSequence text) bytes += weigh(storageOf(text), seen);
    if (object instanceof Object[] items) {
      for (Object item : items) bytes += weigh(item, seen);
    }
    return bytes;
  }

  private static Object storageOf(CharSequence text) {
    try {
      Class<?> owner = text instanceof String ? String.class : StringBuilder.class.getSuperclass();
      var value = owner.getDeclaredField("value");
      value.setAccessible(true);
      return value.get(text);
    } catch (ReflectiveOperationException error) {
      throw new IllegalStateException("this JVM's String has no `value`", error);
    }
  }
}
