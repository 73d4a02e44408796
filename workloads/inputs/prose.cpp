#include "workloads/inputs/prose.h"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace strbench {
namespace {

// Common letters are repeated, so that a search meets false starts as it does in real text.
constexpr std::u32string_view kEnglish =
    U"eeeeeeeeeeeetttttttttaaaaaaaaooooooooiiiiiiinnnnnnnsssssshhhhhhrrrrrrddddllllcccuuummwwffgg"
    U"yyppbvkjxqz";
constexpr std::u32string_view kRussian =
    U"оооооооооооееееееееааааааааиииииииннннннннттттттсссссррррррввввллллкккмммдддпппуууяяыыььггзз"
    U"ббчйхжшюцщэфё";
constexpr std::u32string_view kAccented = U"ééééèèàêçôüäößñáíó";

char32_t pick(std::u32string_view alphabet, Random& random) {
  return alphabet[random.below(alphabet.size())];
}

bool one_in(std::size_t odds, Random& random) { return random.below(odds) == 0; }

char32_t accented(Random& random) { return pick(kAccented, random); }
char32_t russian(Random& random) { return pick(kRussian, random); }
char32_t apostrophe(Random& /*random*/) { return U'’'; }
char32_t emoticon(Random& random) { return U'\U0001F600' + random.below(80); }

// About 3,000 ideographs, a few of them much more common than the rest.
char32_t ideograph(Random& random) {
  const std::size_t rank = random.below(1 + random.below(3000));
  return U'\u4E00' + 7 * rank - rank / 8;
}

void add_word(std::u32string& text, std::u32string_view alphabet, Random& random) {
  std::size_t letters = 1 + random.below(4);
  letters += random.below(6);
  while (letters-- > 0) text += pick(alphabet, random);
}

void add_gap(std::u32string& text, Random& random) {
  if (one_in(7, random)) text += pick(U",,.", random);
  text += U' ';
}

void add_ascii(std::u32string& text, Random& random) {
  add_word(text, kEnglish, random);
  add_gap(text, random);
}

// About 4% of the characters are accented, as in French.
void add_latin1(std::u32string& text, Random& random) {
  const std::size_t start = text.size();
  add_word(text, kEnglish, random);
  if (one_in(4, random)) {
    const std::size_t position = start + random.below(text.size() - start);
    text[position] = accented(random);
  }
  add_gap(text, random);
}

void add_cyrillic(std::u32string& text, Random& random) {
  add_word(text, kRussian, random);
  add_gap(text, random);
}

// Clauses without spaces, and now and then a number in ASCII digits.
void add_cjk(std::u32string& text, Random& random) {
  for (std::size_t left = 4 + random.below(12); left > 0; --left) text += ideograph(random);
  if (one_in(6, random)) add_word(text, U"0123456789", random);
  text += pick(U"，，、。", random);
}

// A chat: short runs of emoji among ASCII words.
void add_emoji(std::u32string& text, Random& random) {
  if (!one_in(3, random)) add_word(text, kEnglish, random);
  while (one_in(2, random)) text += emoticon(random);
  text += U' ';
}

// One typographic apostrophe in about 2,000 characters.
void add_mostly_ascii(std::u32string& text, Random& random) {
  add_word(text, kEnglish, random);
  if (one_in(320, random)) text += U"’s";
  add_gap(text, random);
}

struct Kind {
  std::string_view name;
  void (*add_phrase)(std::u32string&, Random&);
  char32_t (*widest_character)(Random&);
};

constexpr std::array<Kind, 6> kKinds = {{
    {"ascii", add_ascii, nullptr},
    {"latin1", add_latin1, accented},
    {"cyrillic", add_cyrillic, russian},
    {"cjk", add_cjk, ideograph},
    {"emoji", add_emoji, emoticon},
    {"mostly-ascii", add_mostly_ascii, apostrophe},
}};

}  // namespace

std::vector<std::string> prose_kinds() {
  std::vector<std::string> names;
  names.reserve(kKinds.size());
  for (const Kind& kind : kKinds) names.emplace_back(kind.name);
  return names;
}

std::u32string generate_prose(std::string_view kind, std::size_t length, Random& random) {
  const auto* found = std::ranges::find(kKinds, kind, &Kind::name);
  if (found == kKinds.end()) throw std::invalid_argument("unknown text " + std::string(kind));

  std::u32string text;
  while (text.size() < length) found->add_phrase(text, random);
  text.resize(length);

  const bool ascii = std::ranges::all_of(text, [](char32_t character) { return character < 0x80; });
  if (ascii && length > 0 && found->widest_character != nullptr) {
    text[length / 2] = found->widest_character(random);
  }
  return text;
}

}  // namespace strbench
