// The instance variable workloads. A loop over one object takes it from an array, at an index that
// is always 0 though the compiler cannot tell, so that the access stays inside the loop.

class Link {
  constructor(value) {
    this.value = value;
    this.next = this;
  }
}

class IvarLoop {
  constructor(input) {
    this.ones = [1];
    this.steps = input.number("steps");
  }

  run(sink) {
    this.bare(sink);
  }

  bare(sink) {
    const { ones, steps } = this;
    const zero = ones.length - 1;
    let sum = 0;
    for (let step = 0; step < steps; step++) sum += ones[step & zero];
    sink.count(sum);
  }
}

class RingWork extends IvarLoop {
  constructor(input) {
    super(input);
    const order = input.numbers("next");
    this.links = order.map((_, index) => new Link(index + 1));
    this.links.forEach((link, index) => (link.next = this.links[order[index]]));
  }
}

class IvarRead extends RingWork {
  run(sink) {
    sink.count(this.links.length === 1 ? this.addUp() : this.follow());
  }

  addUp() {
    const { links, steps } = this;
    const zero = links.length - 1;
    let sum = 0;
    for (let step = 0; step < steps; step++) sum += links[step & zero].value;
    return sum;
  }

  follow() {
    let link = this.links[0];
    for (let left = this.steps; left > 0; left--) link = link.next;
    return link.value;
  }
}

class IvarWrite extends RingWork {
  run(sink) {
    const last = this.links.length === 1 ? this.countUp() : this.countRound();
    sink.count(last.value);
    sink.count(this.links[0].value);
  }

  countUp() {
    const { links, steps } = this;
    const zero = links.length - 1;
    for (let count = 1; count <= steps; count++) links[count & zero].value = count;
    return links[0];
  }

  countRound() {
    const { steps } = this;
    let link = this.links[0];
    for (let count = 1; count <= steps; count++) {
      link = link.next;
      link.value = count;
    }
    return link;
  }
}

export const objectWorkloads = {
  "ivar.read": IvarRead,
  "ivar.write": IvarWrite,
  "ivar.loop": IvarLoop,
};
