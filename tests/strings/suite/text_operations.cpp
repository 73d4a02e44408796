#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "tests/strings/suite/pool.h"
#include "tests/strings/suite/suite.h"

namespace strbench::strings {
namespace {

class TextDriver {
 public:
  using Strings = Pool<std::u32string>;
  using Entry = Strings::Entry;

  TextDriver(const Species& species, Choices& choices)
      : species_(species),
        has_(species.refinements()),
        choices_(choices),
        sample_(choices),
        pool_(species, choices) {}

  void run(std::size_t steps) {
    // An operation that is listed twice is drawn twice as often.
    static constexpr Strings::Operation<TextDriver> kOperations[] = {
        {"create", &TextDriver::create},
        {"create", &TextDriver::create},
        {"create", &TextDriver::create},
        {"copy", &TextDriver::copy},
        {"assign", &TextDriver::assign},
        {"move", &TextDriver::move},
        {"concat", &TextDriver::concat},
        {"concat", &TextDriver::concat},
        {"append", &TextDriver::append},
        {"append", &TextDriver::append},
        {"append new", &TextDriver::append_new},
        {"repeat", &TextDriver::repeat},
        {"substring", &TextDriver::substring},
        {"substring", &TextDriver::substring},
        {"splice", &TextDriver::splice},
        {"splice", &TextDriver::splice},
        {"detach", &TextDriver::detach},
        {"write", &TextDriver::write},
        {"length", &TextDriver::length},
        {"at", &TextDriver::at},
        {"last", &TextDriver::last},
        {"order", &TextDriver::order},
        {"order a twin", &TextDriver::order_twin},
        {"hash", &TextDriver::hash},
        {"find", &TextDriver::find},
        {"find a part", &TextDriver::find_part},
        {"build", &TextDriver::build},
        {"intern", &TextDriver::intern},
        {"utf16", &TextDriver::utf16},
    };
    pool_.run(*this, kOperations, steps);
  }

  static void check(const Entry& entry) { expect_text(*entry.text, entry.model); }

 private:
  Owned make(std::u32string_view model) {
    const std::string bytes = utf8_of(model);
    pool_.note(bytes);
    return species_.from_utf8(bytes);
  }

  bool fits(const Entry& left, const Entry& right) const {
    return left.model.size() + right.model.size() <= sample_.limit();
  }

  std::pair<std::size_t, std::size_t> range_in(const Entry& entry) {
    const std::size_t position = pool_.note(sample_.position(entry.model.size()));
    return {position, pool_.note(sample_.count(entry.model.size() - position))};
  }

  void perhaps_change_a_character(std::u32string& model) {
    if (model.empty() || choices_.one_in(2)) return;
    const std::size_t index = sample_.position(model.size() - 1);
    model[index] = sample_.character();
  }

  void create() {
    const std::u32string model = sample_.text();
    pool_.store(make(model), model);
  }

  void copy() {
    const Entry& source = pool_.pick();
    pool_.store(source.text->copy(), source.model);
  }

  void assign() {
    Entry& target = pool_.pick();
    const Entry& source = pool_.pick();
    target.text->assign(*source.text);
    target.model = source.model;
  }

  void move() {
    Entry& target = pool_.pick();
    Entry& source = pool_.pick();
    target.text->move_assign(*source.text);
    target.model = source.model;
    source.model = sample_.text();
    source.text->assign(*make(source.model));
  }

  void concat() {
    const Entry& left = pool_.pick();
    const Entry& right = pool_.pick();
    if (fits(left, right)) pool_.store(left.text->concat(*right.text), left.model + right.model);
  }

  void append() {
    Entry& target = pool_.pick();
    const Entry& tail = pool_.pick();
    if (!fits(target, tail)) return;
    target.text->append(*tail.text);
    target.model += tail.model;
    target.text->check_invariants();
  }

  void append_new() {
    Entry& target = pool_.pick();
    for (std::size_t left = 1 + choices_.below(8); left > 0; --left) {
      const std::u32string tail =
          choices_.one_in(4) ? sample_.text() : std::u32string(1, sample_.character());
      if (target.model.size() + tail.size() > sample_.limit()) break;
      target.text->append(*make(tail));
      target.model += tail;
    }
    target.text->check_invariants();
  }

  void repeat() {
    const Entry& source = pool_.pick();
    const std::size_t times = pool_.note(sample_.times(source.model.size()));
    std::u32string model;
    for (std::size_t i = 0; i < times; ++i) model += source.model;
    pool_.store(source.text->repeat(times), std::move(model));
  }

  void substring() {
    const Entry& source = pool_.pick();
    const auto [position, count] = range_in(source);
    pool_.store(source.text->substring(position, count), source.model.substr(position, count));
  }

  void splice() {
    Entry& target = pool_.pick();
    const auto [position, count] = range_in(target);
    const Entry& insert = pool_.pick();
    if (!fits(target, insert)) return;
    target.text->splice(position, count, *insert.text);
    target.model.replace(position, count, insert.model);
    target.text->check_invariants();
  }

  void detach() {
    Specimen& text = *pool_.pick().text;
    text.detach();
    text.check_invariants();
  }

  void write() {
    const Entry& entry = pool_.pick();
    expect_bytes(entry.text->written(), utf8_of(entry.model), "the text");
  }

  void length() {
    const Entry& entry = pool_.pick();
    expect_equal(entry.text->length(), entry.model.size(), "length");
  }

  void at() {
    const Entry& entry = pool_.pick();
    const std::size_t index = pool_.note(sample_.position(entry.model.size()));
    if (index < entry.model.size()) {
      expect_equal(entry.text->at(index), entry.model[index], "at");
    } else {
      expect_error<std::out_of_range>("at the end", [&] { entry.text->at(index); });
    }
  }

  void last() {
    const Entry& entry = pool_.pick();
    if (!entry.model.empty()) expect_equal(entry.text->last(), entry.model.back(), "last");
  }

  void order() {
    const Entry& left = pool_.pick();
    const Entry& right = pool_.pick();
    expect_order(*left.text, *right.text, left.model.compare(right.model));
  }

  // Unrelated strings differ at once. This one is equal, or nearly so, and is put together anew.
  void order_twin() {
    const Entry& entry = pool_.pick();
    std::u32string model = entry.model;
    perhaps_change_a_character(model);
    const std::size_t cut = sample_.position(model.size());
    const Owned twin = make(model.substr(0, cut));
    twin->append(*make(model.substr(cut)));
    const int order = entry.model.compare(model);
    // Whichever comes first sees the strings before they are flattened.
    if (choices_.one_in(2)) {
      expect((entry.text->compare(*twin) < 0) == (order < 0), "compare agrees with the model");
    }
    expect_order(*entry.text, *twin, order);
  }

  void hash() {
    const Entry& entry = pool_.pick();
    expect_equal(entry.text->hash(), make(entry.model)->hash(), "the hash");
  }

  void expect_find(const Entry& entry, const Entry& needle) {
    const std::size_t from = pool_.note(choices_.one_in(2) ? 0 : sample_.count(entry.model.size()));
    expect_equal(entry.text->find(*needle.text, from), entry.model.find(needle.model, from),
                 "find");
  }

  void find() {
    const Entry& entry = pool_.pick();
    expect_find(entry, pool_.pick());
  }

  void find_part() {
    const Entry& entry = pool_.pick();
    const auto [position, count] = range_in(entry);
    std::u32string needle = entry.model.substr(position, count);
    perhaps_change_a_character(needle);
    expect_find(entry, {make(needle), needle});
  }

  void build() {
    if (!has_.built) return;
    std::vector<const Specimen*> pieces;
    std::u32string model;
    for (std::size_t left = choices_.below(6); left > 0; --left) {
      const Entry& piece = pool_.pick();
      if (model.size() + piece.model.size() > sample_.limit()) break;
      pieces.push_back(piece.text.get());
      model += piece.model;
    }
    pool_.store(species_.build(pieces), std::move(model));
  }

  // Strings outlive their table, and meet strings from other tables.
  void intern() {
    if (!has_.interned) return;
    if (interner_ == nullptr || choices_.one_in(4)) interner_ = species_.interner();
    const Entry& source = pool_.pick();
    pool_.store(interner_->intern(*source.text), source.model);
  }

  void utf16() {
    if (!has_.utf16) return;
    const Entry& entry = pool_.pick();
    expect(entry.text->utf16_calls() == std::vector{utf16_of(entry.model)},
           "with_utf16 passes the whole text in one call");
  }

  const Species& species_;
  Refinements has_;
  Choices& choices_;
  Sampler sample_;
  Strings pool_;
  std::unique_ptr<Interner> interner_;
};

}  // namespace

void apply_text_operations(const Species& species, Choices& choices, std::size_t steps) {
  TextDriver(species, choices).run(steps);
}

void check_sequences(const Species& species, decltype(apply_text_operations)& apply) {
  // Many short sequences, since the log of a failed one has to be read.
  constexpr std::size_t kSequences = 400;
  constexpr std::size_t kSteps = 80;
  for (std::size_t seed = 0; seed < kSequences; ++seed) {
    SeededChoices choices(seed);
    explaining([&] { apply(species, choices, kSteps); },
               [&] { return "from seed " + std::to_string(seed); });
  }
}

}  // namespace strbench::strings
