/**
 * The instance variable workloads. A loop over one object reads the reference to it from a volatile
 * field, so that the access stays inside the loop.
 */
final class ObjectWork {
  static final class Link {
    long value;
    Link next;
  }

  abstract static class RingWork extends Loop {
    volatile Link first;

    RingWork(Input input) {
      super(input.number("steps"), 0);
      int[] order = input.numbers("next");
      var links = new Link[order.length];
      for (int i = 0; i < links.length; i++) links[i] = new Link();
      for (int i = 0; i < links.length; i++) {
        links[i].value = i + 1;
        links[i].next = links[order[i]];
      }
      first = links[0];
    }
  }

  static final class IvarRead extends RingWork {
    IvarRead(Input input) {
      super(input);
    }

    @Override
    public Object run(Sink sink) {
      sink.count(first.next == first ? addUp() : follow());
      return null;
    }

    private long addUp() {
      long sum = 0;
      for (int left = turns; left > 0; left--) sum += first.value;
      return sum;
    }

    private long follow() {
      Link link = first;
      for (int left = turns; left > 0; left--) link = link.next;
      return link.value;
    }
  }

  static final class IvarWrite extends RingWork {
    IvarWrite(Input input) {
      super(input);
    }

    @Override
    public Object run(Sink sink) {
      Link last = first.next == first ? countUp(turns) : countRound(turns);
      sink.count(last.value);
      sink.count(first.value);
      return null;
    }

    private Link countUp(int last) {
      for (int count = 1; count <= last; count++) first.value = count;
      return first;
    }

    private Link countRound(int last) {
      Link link = first;
      for (int count = 1; count <= last; count++) {
        link = link.next;
        link.value = count;
      }
      return link;
    }
  }

  static final class IvarLoop extends Loop {
    IvarLoop(Input input) {
      super(input.number("steps"), 0);
    }

    @Override
    public Object run(Sink sink) {
      bare(sink);
      return null;
    }
  }
}
