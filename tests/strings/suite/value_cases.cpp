// Cases that are too particular to leave to chance.
#include <string>
#include <unordered_set>
#include <vector>

#include "tests/strings/suite/expect.h"
#include "tests/strings/suite/suite.h"

namespace strbench::strings {
namespace {

// One character of each width, in UTF-8 and in UTF-16.
constexpr char32_t kWidths[] = {U'z', U'é', U'語', U'😀'};

Owned make(const Species& species, std::u32string_view model) {
  return species.from_utf8(utf8_of(model));
}

// ASCII in which no slice equals its neighbour.
std::u32string letters(std::size_t length) {
  std::u32string text(length, 0);
  for (std::size_t i = 0; i < length; ++i) text[i] = U'a' + i % 23;
  return text;
}

// One value, reached in every way that may leave it another structure or a wider storage.
std::vector<Owned> forms_of(const Species& species, const std::u32string& model) {
  const std::size_t half = model.size() / 2;
  std::vector<Owned> forms;
  forms.push_back(make(species, model));
  forms.push_back(make(species, model.substr(0, half))->concat(*make(species, model.substr(half))));
  forms.push_back(make(species, U"😀" + model)->substring(1, model.size()));
  forms.push_back(make(species, U"<" + model + U"語")->substring(1, model.size()));
  forms.push_back(make(species, model)->repeat(3)->substring(model.size(), model.size()));
  forms.push_back(make(species, model.substr(0, half) + U"😀" + model.substr(half)));
  forms.back()->splice(half, 1, *species.empty());
  forms.push_back(species.empty());
  for (std::size_t i = 0; i < model.size(); i += 7) {
    forms.back()->append(*make(species, model.substr(i, 7)));
  }
  return forms;
}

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

void check_interning(const Species& species) {
  const std::unique_ptr<Interner> table = species.interner();
  const std::unique_ptr<Interner> other_table = species.interner();
  for (const char32_t wide : kWidths) {
    for (const std::size_t size : {1, 12, 40, 700}) {
      const std::u32string model = letters(size) + wide;
      const Owned first = table->intern(*make(species, model));
      expect_order(*first, *table->intern(*make(species, letters(size) + U'!')), 1);
      expect_order(*first, *other_table->intern(*make(species, model)), 0);
      for (const Owned& form : forms_of(species, model)) {
        const Owned interned = table->intern(*form);
        expect_order(*interned, *first, 0);
        expect_text(*form, model);
        Outline outline;
        first->describe(outline);
        const std::size_t known = outline.parts().size();
        interned->describe(outline);
        for (const Outline::Part& part : std::span(outline.parts()).subspan(known)) {
          expect(part.repeated || part.block == nullptr, "interned strings share their storage");
        }
        interned->append(*form);
        expect_text(*first, model);
      }
    }
  }
  expect_text(*table->intern(*species.empty()), U"");
}

void check_building(const Species& species) {
  expect_text(*species.build({}), U"");
  const Owned narrow = make(species, letters(9));
  // A wide piece arrives first, last and in between. The longest text fills several chunks.
  for (const char32_t wide : kWidths) {
    const Owned odd_one = make(species, {&wide, 1});
    for (const std::size_t count : {0, 1, 2, 4, 2000}) {
      for (const std::size_t place : {std::size_t{0}, count / 2, count}) {
        std::vector<const Specimen*> pieces(count + 1, narrow.get());
        pieces[place] = odd_one.get();
        std::string bytes;
        for (const Specimen* piece : pieces) bytes += piece->written();
        const Owned built = species.build(pieces);
        built->check_invariants();
        expect_order(*built, *species.from_utf8(bytes), 0);
      }
    }
  }
}

}  // namespace strbench::strings
