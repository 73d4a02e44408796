#include "tests/strings/suite/examples.h"

#include "tests/strings/suite/expect.h"

namespace strbench::strings {

Owned make(const Species& species, std::u32string_view model) {
  return species.from_utf8(utf8_of(model));
}

std::u32string letters(std::size_t length) {
  std::u32string text(length, 0);
  for (std::size_t i = 0; i < length; ++i) text[i] = U'a' + i % 23;
  return text;
}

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

}  // namespace strbench::strings
