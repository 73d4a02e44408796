#include "tests/strings/suite/expect.h"

#include <algorithm>

#include "impls/kernels/utf8.h"

namespace strbench::strings {
namespace {

int sign(int order) { return std::clamp(order, -1, 1); }

}  // namespace

void expect(bool holds, std::string_view what) {
  if (!holds) throw Violation("expected that " + std::string(what));
}

void expect_equal(std::size_t actual, std::size_t expected, std::string_view what) {
  if (actual == expected) return;
  throw Violation(std::string(what) + " is " + std::to_string(actual) + ", not " +
                  std::to_string(expected));
}

void expect_bytes(std::string_view actual, std::string_view expected, std::string_view what) {
  if (actual == expected) return;
  const std::size_t at = std::ranges::mismatch(actual, expected).in1 - actual.begin();
  throw Violation(std::string(what) + " from byte " + std::to_string(at) + " is " +
                  excerpt(actual.substr(at)) + ", not " + excerpt(expected.substr(at)));
}

void expect_text(const Specimen& text, std::u32string_view model) {
  expect_bytes(text.written(), utf8_of(model), "the text");
  expect_equal(text.length(), model.size(), "length");
  text.check_invariants();
}

void expect_order(const Specimen& left, const Specimen& right, int order) {
  expect(left.equals(right) == (order == 0), "== agrees with the model");
  expect(sign(left.compare(right)) == sign(order), "compare agrees with the model");
  expect(sign(right.compare(left)) == -sign(order), "reversed compare agrees with the model");
  if (order == 0) expect_equal(left.hash(), right.hash(), "the hash of an equal string");
  expect(right.equals(left) == (order == 0), "reversed == agrees with the model");
}

bool refers_to(const Specimen& text, const Specimen& other) {
  Outline ours;
  Outline theirs;
  text.describe(ours);
  other.describe(theirs);
  return std::ranges::any_of(ours.parts(), [&](const Outline::Part& part) {
    return part.block != nullptr && !part.repeated && !theirs.add(part);
  });
}

void explaining(const std::function<void()>& action, const std::function<std::string()>& context) {
  try {
    action();
  } catch (const std::exception& error) {
    throw Violation(error.what() + ("\n" + context()));
  }
}

std::string utf8_of(std::u32string_view text) {
  std::string bytes(text.size() * utf8::kMaxWidth, '\0');
  char* end = bytes.data();
  for (const char32_t character : text) end = utf8::encode(character, end);
  bytes.resize(end - bytes.data());
  return bytes;
}

std::u16string utf16_of(std::u32string_view text) {
  std::u16string units;
  for (const char32_t character : text) {
    if (character < 0x10000) {
      units += static_cast<char16_t>(character);
    } else {
      units += static_cast<char16_t>(0xD800 + (character - 0x10000) / 0x400);
      units += static_cast<char16_t>(0xDC00 + character % 0x400);
    }
  }
  return units;
}

std::string excerpt(std::string_view bytes) {
  constexpr std::size_t kShown = 32;
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  std::string shown = "\"";
  for (const char byte : bytes.substr(0, kShown)) {
    const std::uint8_t value = utf8::byte_of(byte);
    if (value >= ' ' && value <= '~') {
      shown += byte;
    } else {
      shown += {'\\', 'x', kDigits[value / 16], kDigits[value % 16]};
    }
  }
  return shown + "\" (" + std::to_string(bytes.size()) + " bytes)";
}

}  // namespace strbench::strings
