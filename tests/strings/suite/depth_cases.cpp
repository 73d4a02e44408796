// Strings built so that a lazy representation makes a tree as deep as they are long.
#include <deque>
#include <string>

#include "tests/strings/suite/expect.h"
#include "tests/strings/suite/small_stack.h"
#include "tests/strings/suite/suite.h"

namespace strbench::strings {
namespace {

enum class Shape : std::uint8_t { kLeftDeep, kRightDeep, kZigzag, kSliced };

struct Deep {
  const Species& species;
  Owned text;
  std::u32string model;

  Owned flat() const { return species.from_utf8(utf8_of(model)); }
  std::size_t middle() const { return model.size() / 2; }
};

Deep grow(const Species& species, Shape shape) {
  // A slice has to cut into a piece, or it is just one side of a concat; and it has to be ASCII,
  // or a rope flattens.
  using Models = std::vector<std::u32string>;
  const Models models =
      shape == Shape::kSliced ? Models{U"ab", U"cd", U"ef"} : Models{U"a", U"b", U"c", U"d", U"é"};
  std::vector<Owned> pieces(models.size());
  for (std::size_t i = 0; i < models.size(); ++i) pieces[i] = species.from_utf8(utf8_of(models[i]));

  Owned text = species.empty();
  std::deque<char32_t> model;
  for (std::size_t step = 0; step < kOverflowingDepth; ++step) {
    const std::size_t next = step % pieces.size();
    const bool at_end = shape == Shape::kLeftDeep || (shape != Shape::kRightDeep && step % 2 == 0);
    if (at_end) {
      text->append(*pieces[next]);
    } else {
      text->move_assign(*pieces[next]->concat(*text));
    }
    model.insert(at_end ? model.end() : model.begin(), models[next].begin(), models[next].end());
    if (shape == Shape::kSliced && !at_end) {
      text->move_assign(*text->substring(1, model.size() - 2));
      model.pop_front();
      model.pop_back();
    }
  }
  return {species, std::move(text), {model.begin(), model.end()}};
}

void use_bytes(Deep& deep) {
  if (!deep.species.refinements().bytes) return;
  const std::string bytes = utf8_of(deep.model);
  expect_equal(deep.text->byte_at(deep.middle()), static_cast<std::uint8_t>(bytes[deep.middle()]),
               "byte_at");
  const Owned copy = deep.text->copy();
  copy->force_encoding(Encoding::kBinary);
  copy->set_byte(deep.middle(), 0xFF);
  expect_bytes(copy->byte_slice(deep.middle(), 1)->written(), "\xFF", "the byte that was set");
}

constexpr void (*kUses[])(Deep&) = {
    [](Deep& deep) { deep.text->check_invariants(); },
    [](Deep& deep) { expect_text(*deep.text, deep.model); },
    [](Deep& deep) { expect_equal(deep.text->at(deep.middle()), deep.model[deep.middle()], "at"); },
    [](Deep& deep) { expect_equal(deep.text->last(), deep.model.back(), "last"); },
    [](Deep& deep) { expect_equal(deep.text->hash(), deep.flat()->hash(), "the hash"); },
    [](Deep& deep) { expect(deep.text->equals(*deep.flat()), "it equals a flat string"); },
    [](Deep& deep) { expect(deep.flat()->compare(*deep.text) == 0, "it sorts as a flat string"); },
    [](Deep& deep) { expect_equal(deep.flat()->find(*deep.text, 0), 0, "find as the needle"); },
    [](Deep& deep) { expect_equal(deep.text->find(*deep.flat(), 0), 0, "find"); },
    [](Deep& deep) { expect_text(*deep.text->repeat(2), deep.model + deep.model); },
    [](Deep& deep) {
      expect_text(*deep.text->substring(deep.middle(), 20), deep.model.substr(deep.middle(), 20));
    },
    [](Deep& deep) {
      const Owned copy = deep.text->copy();
      copy->splice(deep.middle(), 1, *copy);
      expect_text(*copy, std::u32string(deep.model).replace(deep.middle(), 1, deep.model));
    },
    [](Deep& deep) {
      deep.text->detach();
      expect_text(*deep.text, deep.model);
    },
    [](Deep& deep) {
      if (!deep.species.refinements().interned) return;
      expect_text(*deep.species.interner()->intern(*deep.text), deep.model);
    },
    [](Deep& deep) {
      if (!deep.species.refinements().utf16) return;
      expect(deep.text->utf16_calls().at(0) == utf16_of(deep.model), "with_utf16 gives the text");
    },
    use_bytes,
};

std::size_t parts_of(const Specimen& text) {
  Outline outline;
  text.describe(outline);
  return outline.parts().size();
}

void check_shape(const Species& species, Shape shape) {
  Deep deep = grow(species, shape);
  // A use may flatten a tree, so each gets a new one. Other strings take too long to grow again.
  const bool tree = parts_of(*deep.text) > kOverflowingDepth / 10;
  for (const auto use : kUses) {
    use(deep);
    if (tree) deep.text = grow(species, shape).text;
  }
}

}  // namespace

void check_depth(const Species& species) {
  // Where the outline shows that even a long concat is a copy, there is no tree to grow.
  const Owned piece = species.from_utf8(std::string(kOverflowingDepth, 'a'));
  if (species.refinements().inspected && !refers_to(*piece->concat(*piece), *piece)) return;

  run_on_stack(kLeastStackBytes, [&] {
    for (const Shape shape :
         {Shape::kLeftDeep, Shape::kRightDeep, Shape::kZigzag, Shape::kSliced}) {
      explaining([&] { check_shape(species, shape); },
                 [&] { return "for shape " + std::to_string(static_cast<int>(shape)); });
    }
  });
}

}  // namespace strbench::strings
