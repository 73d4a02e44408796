// How the string workloads make, build and read a contender's strings.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "impls/strings/text.h"
#include "workloads/inputs/unicode.h"
#include "workloads/workload.h"

namespace strbench::strings {

// For state that is built outside the timer, so there is no point in inlining it.
template <Text S>
[[gnu::noinline]] S prebuilt(std::string_view utf8) {
  return S::from_utf8(utf8);
}

template <Text S>
[[gnu::noinline]] std::vector<S> prebuilt_all(const std::vector<std::string>& texts) {
  std::vector<S> strings;
  strings.reserve(texts.size());
  for (const std::string& text : texts) strings.push_back(prebuilt<S>(text));
  return strings;
}

// Appends as the runtime's users do: to a builder where there is one, and else to the string.
template <Text S>
class Appender {
 public:
  void append(const S& piece) { text_.append(piece); }
  S build() && { return std::move(text_); }

 private:
  S text_;
};

template <BuiltText S>
class Appender<S> : public S::Builder {};

// Where writing a result out would cost more than making it, the timed input reads only its last
// character. A second input, which is checked but never timed, has it written out whole.
struct Glance {
  bool whole = false;

  template <Text S>
  char32_t operator()(const S& text, Sink& sink) const {
    if (whole) [[unlikely]]
      write_whole(text, sink);
    return text.last();
  }
  char32_t operator()(std::u32string_view text, Sink& sink) const {
    if (whole) sink.text(to_utf8(text));
    return text.back();
  }

  template <typename Input>
  static std::vector<Input> checked(Input input) {
    input.glance.whole = true;
    return {std::move(input)};
  }

 private:
  template <Text S>
  [[gnu::cold, gnu::noinline]] static void write_whole(const S& text, Sink& sink) {
    sink.write(text);
  }
};

constexpr int sign(int order) { return static_cast<int>(order > 0) - static_cast<int>(order < 0); }

}  // namespace strbench::strings
