// Cases that are too particular to leave to chance.
#include <string>
#include <unordered_set>
#include <vector>

#include "tests/strings/suite/examples.h"
#include "tests/strings/suite/expect.h"
#include "tests/strings/suite/suite.h"

namespace strbench::strings {
namespace {

void check_size(const Species& species, const std::u32string& model) {
  const Owned text = make(species, model);
  const Owned copy = text->copy();
  const Owned tail = text->substring(1, model.size());
  text->append(*text);
  expect_text(*text, model + model);
  expect_text(*tail, model.substr(1));
  expect_text(*copy, model);
  copy->splice(1, 1, *copy);
  expect_text(*copy, std::u32string(model).replace(1, 1, model));
}

}  // namespace

void check_every_short_size(const Species& species) {
  for (const char32_t last : kWidths) {
    const Owned grown = species.empty();
    std::u32string model;
    for (std::size_t size = 0; size < 100; ++size) {
      explaining([&] { check_size(species, letters(size) + last); },
                 [&] { return "for " + excerpt(utf8_of(letters(size) + last)); });
      model += size % 30 == 29 ? last : U'a';
      grown->append(*make(species, model.substr(size)));
      expect_text(*grown, model);
    }
  }
}

// Past 16 bits of length, and past the size from which Node.js makes a string external.
void check_long_text(const Species& species) {
  constexpr std::size_t kRun = 1 << 20;
  for (const char32_t last : {U'z', U'😀'}) {
    const std::string bytes = std::string(kRun, 'a') + utf8_of(letters(20) + last);
    Owned text = species.from_utf8(bytes);
    const Owned tail = text->substring(kRun - 1, kRun);
    expect_equal(text->length(), kRun + 21, "length");
    expect_equal(text->at(kRun + 20), last, "at");
    expect_equal(text->find(*make(species, U"bc"), kRun - 100), kRun + 1, "find");
    expect_bytes(text->concat(*tail)->written(), bytes + tail->written(), "the text");
    text.reset();
    expect_text(*tail, U'a' + letters(20) + last);
  }
}

void check_ordering(const Species& species) {
  // UTF-16 units would put the last three before U+E000; signed bytes, most of them before U+0000.
  constexpr char32_t kRising[] = {0,      'a',    0x7F,   0x80,    0xFF,    0x100,   0x1FF,
                                  0xD7FF, 0xE000, 0xFFFF, 0x10000, 0x10001, 0x10FFFF};
  for (const std::u32string& prefix : {letters(0), letters(33), U"語" + letters(15)}) {
    std::vector<Owned> rising;
    rising.push_back(make(species, prefix));
    for (const char32_t character : kRising) {
      rising.push_back(make(species, prefix + character));
      rising.push_back(make(species, prefix + character + U'😀'));
    }
    for (std::size_t i = 0; i < rising.size(); ++i) {
      for (std::size_t j = i; j < rising.size(); ++j) {
        explaining([&] { expect_order(*rising[i], *rising[j], i == j ? 0 : -1); },
                   [&] { return excerpt(rising[i]->written()) + excerpt(rising[j]->written()); });
      }
    }
  }
}

void check_hashing(const Species& species) {
  for (const char32_t wide : kWidths) {
    for (const std::size_t size : {0, 11, 12, 40, 700}) {
      const std::u32string model = letters(size) + wide;
      const Owned plain = make(species, model);
      for (const Owned& form : forms_of(species, model)) {
        expect_equal(form->hash(), plain->hash(), "the hash of another form");
        expect_order(*form, *plain, 0);
        expect_text(*form, model);
      }
    }
    // Long enough for Cord to hash in blocks, and for V8 to hash only the length.
    const Owned piece = make(species, letters(99) + wide);
    expect_equal(piece->repeat(170)->hash(),
                 species.from_utf8(piece->repeat(170)->written())->hash(),
                 "the hash of a long repeat");
  }

  // V8 stores an array index in place of a hash. The JDK's hash of the last two is 0, as is its
  // mark for a hash that is not yet known.
  using namespace std::string_literals;
  for (const std::u32string& model : {U"0"s, U"42"s, U"007"s, U"9999999"s, U""s, U"\0\0"s}) {
    for (const Owned& form : forms_of(species, model))
      expect_order(*form, *make(species, model), 0);
  }

  std::unordered_set<std::size_t> hashes;
  constexpr std::size_t kKeys = 100;
  for (std::size_t key = 0; key < kKeys; ++key) {
    hashes.insert(species.from_utf8("key " + std::to_string(key) + " of many")->hash());
  }
  expect_equal(hashes.size(), kKeys, "the number of distinct hashes");
}

// The polynomial of 31 gives each pair one hash, and so does V8's function the long pair.
void check_collisions(const Species& species) {
  for (const std::u32string& prefix : {letters(0), letters(17'000)}) {
    const Owned low = make(species, prefix + U"Aa");
    const Owned high = make(species, prefix + U"BB");
    low->hash();
    high->hash();
    expect_order(*low, *high, -1);
    if (!species.refinements().interned) continue;
    const std::unique_ptr<Interner> table = species.interner();
    const Owned interned = table->intern(*low);
    expect_order(*interned, *table->intern(*high), -1);
  }
}

void check_finding(const Species& species) {
  // The bytes or the units of each needle are in the text, though the needle is not.
  const std::pair<std::u32string_view, std::u32string_view> decoys[] = {
      {U"abc", U"\u0161"},     {U"\u0161\u6100", U"a"}, {U"\u6100\u0162", U"\u6261"},
      {U"\u00C3\u00A9", U"é"}, {U"é", U"\u00A9"},       {U"\U00010061", U"a"},
  };
  for (const auto& [text, needle] : decoys) {
    expect_equal(make(species, text)->find(*make(species, needle), 0), kNotFound, "a decoy");
  }

  // A false start leads into the match, and the match lies across the seams of most forms.
  for (const char32_t wide : kWidths) {
    const std::u32string needle = std::u32string(14, U'a') + U'!';
    const std::u32string model = wide + letters(600) + U'a' + needle + letters(600) + wide;
    for (const Owned& text : forms_of(species, model)) {
      for (const Owned& form : forms_of(species, needle)) {
        expect_equal(text->find(*form, 0), model.find(needle), "find");
      }
      expect_equal(text->find(*make(species, {&wide, 1}), 1), model.size() - 1, "find at the end");
    }
  }
}

void check_detaching(const Species& species) {
  for (const char32_t wide : kWidths) {
    const std::u32string model = letters(3000) + wide;
    const Owned parent = make(species, model);
    for (const std::size_t position : {0, 1500, 2900}) {
      const std::u32string part = model.substr(position, 101);
      const Owned slice = parent->substring(position, 101);
      const Owned sum = slice->concat(*slice);
      const Owned repeat = slice->repeat(2);
      for (Specimen* text : {sum.get(), repeat.get(), slice.get()}) {
        text->detach();
        expect(!refers_to(*text, *parent), "a detached string has no hold on its parent");
        expect_text(*text, text == slice.get() ? part : part + part);
      }
    }
  }
}

}  // namespace strbench::strings
