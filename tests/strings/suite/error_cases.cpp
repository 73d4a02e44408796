#include <limits>
#include <string>

#include "tests/strings/suite/expect.h"
#include "tests/strings/suite/suite.h"

namespace strbench::strings {
namespace {

constexpr std::size_t kHuge = std::numeric_limits<std::size_t>::max();

void expect_invalid_at(const Species& species, const std::string& bytes, std::size_t offset) {
  try {
    species.from_utf8(bytes);
  } catch (const InvalidUtf8& error) {
    expect_equal(error.offset(), offset, "the offset of the error in " + excerpt(bytes));
    return;
  }
  throw Violation("from_utf8 accepted " + excerpt(bytes));
}

// Only a lazy string can reach its limit without the memory to match. Each step must give the
// right length, until one is refused.
template <typename Grow>
void expect_growth_to_be_refused(const Specimen& seed, std::size_t factor, Grow grow) {
  Owned text = seed.copy();
  grow(*text);
  if (!refers_to(*text, seed)) return;
  std::size_t length = text->length();
  expect_error<std::length_error>("growing without end", [&] {
    while (true) {
      grow(*text);
      expect(length <= kHuge / factor, "a length past size_t is refused");
      length *= factor;
      expect_equal(text->length(), length, "the length of a huge string");
    }
  });
  expect_equal(text->length(), length, "the length after a refusal");
}

}  // namespace

void check_invalid_utf8(const Species& species) {
  const std::string_view bad_sequences[] = {
      "\x80",
      "\xFF",
      "\xF8\x88\x80\x80\x80",  // Never a lead.
      "\xC3",
      "\xE3\x81",
      "\xF0\x9F\x98",  // Cut short.
      "\xC0\x80",
      "\xE0\x9F\xBF",
      "\xF0\x8F\xBF\xBF",          // Overlong.
      "\xED\xA0\x80\xED\xB0\x80",  // Surrogates.
      "\xF4\x90\x80\x80",          // Past U+10FFFF.
  };
  for (const char32_t filler : {U'a', U'é', U'語', U'😀'}) {
    for (const std::size_t length : {0, 1, 15, 31, 64, 300}) {
      const std::string head = utf8_of(std::u32string(length, filler));
      for (const std::string_view bad : bad_sequences) {
        const std::string bytes = head + std::string(bad);
        expect_invalid_at(species, bytes, head.size());
        expect_invalid_at(species, bytes + head, head.size());
      }
    }
  }
}

void check_bounds(const Species& species) {
  expect_error<std::out_of_range>("last of nothing", [&] { species.empty()->last(); });
  for (const char32_t filler : {U'a', U'é', U'語', U'😀'}) {
    for (const std::size_t half : {0, 1, 20, 600}) {
      const std::u32string model(2 * half, filler);
      const Owned piece = species.from_utf8(utf8_of(model.substr(half)));
      const Owned text = piece->concat(*piece);
      const std::size_t end = model.size();
      // The third is in range once it is cut to 32 bits.
      for (const std::size_t past : {end + 1, end + 2, kHuge / 2 + 1, kHuge}) {
        expect_error<std::out_of_range>("at", [&] { text->at(past); });
        expect_error<std::out_of_range>("substring", [&] { text->substring(past, 0); });
        expect_error<std::out_of_range>("splice", [&] { text->splice(past, 0, *piece); });
        expect_equal(text->find(*species.empty(), past), kNotFound, "find from past the end");
        expect_text(*text->substring(half, past), model.substr(half));
      }
      expect_error<std::out_of_range>("at the end", [&] { text->at(end); });
      expect_equal(text->find(*species.empty(), end), end, "find of nothing at the end");
      expect_text(*text->substring(end, kHuge), U"");
      expect_text(*text, model);
    }
  }
}

void check_overflow(const Species& species) {
  expect_text(*species.empty()->repeat(kHuge), U"");
  // Each product is past any limit. Most wrap round to something small, in bytes or in units.
  const std::pair<std::string_view, std::size_t> repeats[] = {
      {"a", kHuge},         {"ab", kHuge / 2 + 1}, {"abcd", kHuge / 4 + 2}, {"abc", kHuge / 3 + 1},
      {"é", kHuge / 2 + 2}, {"語", kHuge / 2 + 1}, {"😀", kHuge / 2 + 2},
  };
  for (const auto& repeat : repeats) {
    expect_error<std::length_error>("a huge repeat of " + excerpt(repeat.first), [&] {
      species.from_utf8(repeat.first)->repeat(repeat.second);
    });
  }
  // No astral text: a string of UTF-16 may have to flatten to count it.
  for (const char32_t filler : {U'a', U'語'}) {
    const Owned seed = species.from_utf8(utf8_of(std::u32string(5000, filler)));
    expect_growth_to_be_refused(*seed, 2, [](Specimen& text) { text.append(text); });
    expect_growth_to_be_refused(*seed, 2, [](Specimen& text) { text.assign(*text.concat(text)); });
    expect_growth_to_be_refused(*seed, 3, [](Specimen& text) { text.assign(*text.repeat(3)); });
  }
}

}  // namespace strbench::strings
