// Hold BEFORE AFTER: dumps the heap, makes the strings of test_real_dumps.py, dumps it again.
// Prints the JVM's own count of each class's bytes.
import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import javax.management.ObjectName;

public class Hold {
  static final List<String> held = new ArrayList<>();

  static String numbered(int i, String filler, int length) {
    return "secret".concat(Integer.toString(i)).concat(filler.repeat(length)).substring(0, length);
  }

  static Object histogram() throws Exception {
    return ManagementFactory.getPlatformMBeanServer()
        .invoke(
            new ObjectName("com.sun.management:type=DiagnosticCommand"),
            "gcClassHistogram",
            new Object[] {new String[0]},
            new String[] {String[].class.getName()});
  }

  public static void main(String[] paths) throws Exception {
    var dumper = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    // The first use of each makes strings of its own.
    histogram();
    dumper.dumpHeap(paths[0] + ".first.hprof", true);
    dumper.dumpHeap(paths[0], true);
    for (int i = 0; i < 300; i++) held.add(numbered(i, "a", 700));
    for (int i = 0; i < 200; i++) held.add(numbered(i, "\u00e9", 700));
    for (int i = 0; i < 100; i++) held.add(numbered(i, "\u0436", 700));
    for (int i = 0; i < 50; i++) held.add(numbered(0, "d", 900));
    for (int i = 0; i < 20; i++) held.add("\ud83d\ude00".repeat(700));
    for (int i = 0; i < 10; i++) held.add(new String(held.get(300)));
    dumper.dumpHeap(paths[1], true);
    System.out.println(histogram());
  }
}
