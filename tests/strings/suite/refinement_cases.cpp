#include <memory>
#include <span>
#include <string>
#include <vector>

#include "tests/strings/suite/examples.h"
#include "tests/strings/suite/expect.h"
#include "tests/strings/suite/suite.h"

namespace strbench::strings {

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
