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

  /** Of a string or an array of strings, with their characters. What they share counts once. */
  static long weigh(Object object) {
    return weigh(object, Collections.newSetFromMap(new IdentityHashMap<>()));
  }

  private static long weigh(Object object, Set<Object> seen) {
    if (!seen.add(object)) return 0;
    long bytes = shallow(object);
    if (object instanceof String text) bytes += weigh(storageOf(text), seen);
    if (object instanceof String[] texts) {
      for (String text : texts) bytes += weigh(text, seen);
    }
    return bytes;
  }

  private static Object storageOf(String text) {
    try {
      var value = String.class.getDeclaredField("value");
      value.setAccessible(true);
      return value.get(text);
    } catch (ReflectiveOperationException error) {
      throw new IllegalStateException("this JVM's String has no `value`", error);
    }
  }
}
