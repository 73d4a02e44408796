// What a string shows of its structure, in forms that a test can compare.
#pragma once

#include <string>

#include "impls/strings/text.h"

namespace strbench {

template <InspectedText S>
Outline::Part top_part(const S& text) {
  text.check_invariants();
  Outline outline;
  text.describe(outline);
  return outline.parts().front();
}

// The kinds of the parts in pre-order, such as "cons sequential sliced sequential".
template <InspectedText S>
std::string part_kinds(const S& text) {
  text.check_invariants();
  Outline outline;
  text.describe(outline);
  std::string kinds;
  for (const Outline::Part& part : outline.parts()) kinds += (kinds.empty() ? "" : " ") + part.kind;
  return kinds;
}

template <Text S>
std::string written(const S& text) {
  std::string utf8;
  text.write_utf8([&utf8](std::string_view chunk) { utf8 += chunk; });
  return utf8;
}

}  // namespace strbench
