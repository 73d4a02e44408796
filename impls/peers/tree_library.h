// The operations that PeerText needs and that the libraries of trees do not offer.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "impls/kernels/kernels.h"

namespace strbench {

// Doubles the piece, so the result has O(log times) nodes of its own. `times` is not 0.
template <typename Library>
Library::String repeat_by_doubling(typename Library::String piece, std::size_t times) {
  typename Library::String result;
  for (; times > 1; times /= 2) {
    if (times % 2 == 1) Library::append(result, piece);
    Library::append(piece, piece);
  }
  Library::append(piece, result);
  return piece;
}

template <typename Library>
std::string copy_bytes(const typename Library::String& text) {
  std::string bytes;
  bytes.reserve(text.size());
  Library::read(text, 0, [&](std::string_view chunk) {
    bytes += chunk;
    return true;
  });
  return bytes;
}

// Searches each chunk where it lies, and copies only the bytes on either side of a seam.
template <typename Library>
std::size_t find_in_chunks(const typename Library::String& text, std::string_view needle,
                           std::size_t from) {
  if (needle.empty()) return from;
  const std::size_t overlap = needle.size() - 1;
  std::string seam;  // Between chunks, the last `overlap` bytes before `from`.
  std::size_t match = kNotFound;
  Library::read(text, from, [&](std::string_view chunk) {
    const std::size_t seam_start = from - seam.size();
    if (!seam.empty() || chunk.size() < overlap) seam += chunk.substr(0, overlap);
    if (const std::size_t at = seam.find(needle); at != std::string::npos) {
      match = seam_start + at;
      return false;
    }
    if (const std::size_t at = chunk.find(needle); at != std::string_view::npos) {
      match = from + at;
      return false;
    }
    from += chunk.size();
    if (from == text.size()) return false;
    if (chunk.size() >= overlap) {
      seam = chunk.substr(chunk.size() - overlap);
    } else {
      seam.erase(0, seam.size() - std::min(seam.size(), overlap));
    }
    return true;
  });
  return match;
}

}  // namespace strbench
