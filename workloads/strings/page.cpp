#include "workloads/strings/page.h"

namespace strbench::strings {

std::vector<std::string> page_fragments(std::string_view kind, std::size_t count, Source& source) {
  const std::vector<std::string> titles = source.pieces("ascii", count - count / 2, 2, 102);
  const std::vector<std::string> values = source.pieces(kind, count / 2, 5, 40);
  std::vector<std::string> fragments;
  fragments.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    fragments.push_back(i % 2 == 0 ? "</td><td title=\"" + titles[i / 2] + "\">" : values[i / 2]);
  }
  return fragments;
}

}  // namespace strbench::strings
