#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "impls/kernels/utf8.h"
#include "tests/strings/suite/byte_model.h"
#include "tests/strings/suite/pool.h"
#include "tests/strings/suite/suite.h"

namespace strbench::strings {
namespace {

// ASCII, continuation bytes, leads of each width, leads with special rules, and impossible bytes.
constexpr std::uint8_t kBytes[] = {'a',  'b',  0x00, 0x80, 0x90, 0xA0, 0xBF, 0xC3,
                                   0xE3, 0xF1, 0xE0, 0xED, 0xF0, 0xF4, 0xC0, 0xFF};

class ByteDriver {
 public:
  using Strings = Pool<ByteModel>;
  using Entry = Strings::Entry;

  ByteDriver(const Species& species, Choices& choices)
      : species_(species), choices_(choices), sample_(choices), pool_(species, choices) {}

  void run(std::size_t steps) {
    static constexpr Strings::Operation<ByteDriver> kOperations[] = {
        {"create", &ByteDriver::create},
        {"create", &ByteDriver::create},
        {"copy", &ByteDriver::copy},
        {"concat", &ByteDriver::concat},
        {"append", &ByteDriver::append},
        {"repeat", &ByteDriver::repeat},
        {"substring", &ByteDriver::substring},
        {"splice", &ByteDriver::splice},
        {"byte_slice", &ByteDriver::byte_slice},
        {"cut and rejoin", &ByteDriver::cut_and_rejoin},
        {"set_byte", &ByteDriver::set_byte},
        {"set_byte", &ByteDriver::set_byte},
        {"force_encoding", &ByteDriver::force_encoding},
        {"detach", &ByteDriver::detach},
        {"check", &ByteDriver::check_one},
        {"byte_at", &ByteDriver::byte_at},
        {"at", &ByteDriver::at},
        {"find", &ByteDriver::find},
        {"intern", &ByteDriver::intern},
        {"order", &ByteDriver::order},
        {"order a twin", &ByteDriver::order_twin},
    };
    pool_.run(*this, kOperations, steps);
  }

  void check(const Entry& entry) {
    const auto& [text, model] = entry;
    expect_bytes(text->written(), model.bytes, "the text");
    expect_equal(text->byte_size(), model.bytes.size(), "byte_size");
    expect(text->encoding() == model.encoding, "the encoding agrees with the model");
    // Counting takes another path once the code range is known.
    if (choices_.one_in(2)) expect_equal(text->length(), model.boundaries().size() - 1, "length");
    expect(text->code_range() == model.code_range(), "the code range agrees with the model");
    expect_equal(text->length(), model.boundaries().size() - 1, "length");
    text->check_invariants();
  }

 private:
  struct Range {
    std::size_t position;
    std::size_t count;
    std::size_t offset;
    std::size_t size;
  };

  Encoding any_encoding() { return choices_.one_in(4) ? Encoding::kBinary : Encoding::kUtf8; }

  void note(Encoding encoding) { pool_.note(encoding == Encoding::kBinary ? "binary" : "utf-8"); }

  Owned make(const ByteModel& model) {
    pool_.note(model.bytes);
    note(model.encoding);
    return species_.from_bytes(model.bytes, model.encoding);
  }

  Range range_in(const ByteModel& model) {
    const std::vector<std::size_t> offsets = model.boundaries();
    const std::size_t position = pool_.note(sample_.position(offsets.size() - 1));
    const std::size_t available = offsets.size() - 1 - position;
    const std::size_t count = pool_.note(sample_.count(available));
    const std::size_t end = offsets[position + std::min(count, available)];
    return {position, count, offsets[position], end - offsets[position]};
  }

  // Calls `join` unless the result would be too long, and returns the result's encoding if it
  // has one. For incompatible strings `join` has to throw.
  template <typename Join>
  std::optional<Encoding> try_join(const ByteModel& left, const ByteModel& right, Join join) {
    if (left.bytes.size() + right.bytes.size() > sample_.limit()) return std::nullopt;
    const std::optional<Encoding> encoding = left.joined_encoding(right);
    if (encoding) {
      join();
    } else {
      expect_error<IncompatibleEncodings>("joining incompatible strings", join);
    }
    return encoding;
  }

  void create() {
    ByteModel model{utf8_of(sample_.text()), any_encoding()};
    for (std::size_t left = choices_.one_in(2) ? 0 : choices_.below(4); left > 0; --left) {
      const std::size_t offset = sample_.position(model.bytes.size());
      model.bytes.insert(offset, 1, static_cast<char>(choices_.among(kBytes)));
    }
    pool_.store(make(model), model);
  }

  void copy() {
    const Entry& source = pool_.pick();
    pool_.store(source.text->copy(), source.model);
  }

  void concat() {
    const Entry& left = pool_.pick();
    const Entry& right = pool_.pick();
    Owned sum;
    const auto encoding =
        try_join(left.model, right.model, [&] { sum = left.text->concat(*right.text); });
    if (encoding) pool_.store(std::move(sum), {left.model.bytes + right.model.bytes, *encoding});
  }

  void append() {
    Entry& target = pool_.pick();
    const Entry& tail = pool_.pick();
    const auto encoding =
        try_join(target.model, tail.model, [&] { target.text->append(*tail.text); });
    if (encoding) target.model = {target.model.bytes + tail.model.bytes, *encoding};
    target.text->check_invariants();
  }

  void repeat() {
    const Entry& source = pool_.pick();
    const std::size_t times = pool_.note(sample_.times(source.model.bytes.size()));
    ByteModel model{.encoding = source.model.encoding};
    for (std::size_t i = 0; i < times; ++i) model.bytes += source.model.bytes;
    pool_.store(source.text->repeat(times), std::move(model));
  }

  void substring() {
    const Entry& source = pool_.pick();
    const Range range = range_in(source.model);
    pool_.store(source.text->substring(range.position, range.count),
                {source.model.bytes.substr(range.offset, range.size), source.model.encoding});
  }

  void splice() {
    Entry& target = pool_.pick();
    const Range range = range_in(target.model);
    const Entry& insert = pool_.pick();
    const auto encoding = try_join(target.model, insert.model, [&] {
      target.text->splice(range.position, range.count, *insert.text);
    });
    if (encoding) {
      target.model.bytes.replace(range.offset, range.size, insert.model.bytes);
      target.model.encoding = *encoding;
    }
    target.text->check_invariants();
  }

  void byte_slice() {
    const Entry& source = pool_.pick();
    const std::string& bytes = source.model.bytes;
    const std::size_t offset = pool_.note(sample_.position(bytes.size()));
    const std::size_t size = pool_.note(sample_.count(bytes.size() - offset));
    expect_error<std::out_of_range>("byte_slice past the end",
                                    [&] { source.text->byte_slice(bytes.size() + 1, size); });
    pool_.store(source.text->byte_slice(offset, size),
                {bytes.substr(offset, size), source.model.encoding});
  }

  // Two broken halves of a character must heal. Swapped, they heal when the result is repeated.
  void cut_and_rejoin() {
    const Entry& source = pool_.pick();
    ByteModel model = source.model;
    const std::size_t cut = pool_.note(sample_.position(model.bytes.size()));
    Owned head = source.text->byte_slice(0, cut);
    Owned tail = source.text->byte_slice(cut, model.bytes.size());
    if (pool_.note(choices_.below(3)) == 0) {
      std::swap(head, tail);
      model.bytes = model.bytes.substr(cut) + model.bytes.substr(0, cut);
    }
    if (choices_.one_in(2)) head->code_range();
    if (choices_.one_in(2)) tail->code_range();
    if (choices_.one_in(2)) {
      head->append(*tail);
    } else {
      head = head->concat(*tail);
    }
    pool_.store(std::move(head), std::move(model));
  }

  void set_byte() {
    Entry& target = pool_.pick();
    const std::size_t index = pool_.note(sample_.position(target.model.bytes.size()));
    const std::uint8_t byte = choices_.among(kBytes);
    pool_.note(byte);
    if (index < target.model.bytes.size()) {
      target.text->set_byte(index, byte);
      target.model.bytes[index] = static_cast<char>(byte);
    } else {
      expect_error<std::out_of_range>("set_byte at the end",
                                      [&] { target.text->set_byte(index, byte); });
    }
    target.text->check_invariants();
  }

  void force_encoding() {
    Entry& target = pool_.pick();
    target.model.encoding = any_encoding();
    note(target.model.encoding);
    target.text->force_encoding(target.model.encoding);
    target.text->check_invariants();
  }

  void detach() { pool_.pick().text->detach(); }

  void check_one() { check(pool_.pick()); }

  void byte_at() {
    const Entry& entry = pool_.pick();
    const std::size_t index = pool_.note(sample_.position(entry.model.bytes.size()));
    if (index < entry.model.bytes.size()) {
      expect_equal(entry.text->byte_at(index), utf8::byte_of(entry.model.bytes[index]), "byte_at");
    } else {
      expect_error<std::out_of_range>("byte_at the end", [&] { entry.text->byte_at(index); });
    }
  }

  void at() {
    const Entry& entry = pool_.pick();
    const std::u32string characters = entry.model.characters();
    const std::size_t index = pool_.note(sample_.position(characters.size()));
    if (index < characters.size()) {
      expect_equal(entry.text->at(index), characters[index], "at");
    } else {
      expect_error<std::out_of_range>("at the end", [&] { entry.text->at(index); });
      if (index > 0) expect_equal(entry.text->last(), characters.back(), "last");
    }
  }

  // The needle is cut from the text by bytes, so it may start or end inside a character.
  void find() {
    const Entry& entry = pool_.pick();
    const std::size_t offset = sample_.position(entry.model.bytes.size());
    const std::string bytes = entry.model.bytes.substr(offset, choices_.below(8));
    const ByteModel needle{bytes, any_encoding()};
    if (!entry.model.joined_encoding(needle)) return;
    const std::size_t from = pool_.note(choices_.one_in(2) ? 0 : sample_.position(offset));
    expect_equal(entry.text->find(*make(needle), from), entry.model.find(bytes, from), "find");
  }

  // The table has the same bytes in some encoding already, which must not replace the string's.
  void intern() {
    if (!species_.refinements().interned) return;
    const Entry& source = pool_.pick();
    const std::unique_ptr<Interner> table = species_.interner();
    table->intern(*make({source.model.bytes, any_encoding()}));
    pool_.store(table->intern(*source.text), source.model);
  }

  static void expect_byte_order(const Entry& left, const Entry& right) {
    int order = left.model.bytes.compare(right.model.bytes);
    if (order == 0 && !left.model.joined_encoding(right.model)) {
      order = left.text->compare(*right.text);
      expect(order != 0, "the same bytes in incompatible encodings differ");
    }
    expect_order(*left.text, *right.text, order);
  }

  void order() {
    const Entry& left = pool_.pick();
    expect_byte_order(left, pool_.pick());
  }

  void order_twin() {
    const Entry& entry = pool_.pick();
    const ByteModel model{entry.model.bytes, any_encoding()};
    expect_byte_order(entry, {make(model), model});
  }

  const Species& species_;
  Choices& choices_;
  Sampler sample_;
  Strings pool_;
};

}  // namespace

void apply_byte_operations(const Species& species, Choices& choices, std::size_t steps) {
  ByteDriver(species, choices).run(steps);
}

}  // namespace strbench::strings
