// The tests that every way of choosing a coder must pass. strbench_add_contender instantiates them.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

#include "impls/coders/coded_text.h"

namespace strbench::coders {

template <CodedText S>
class Conformance : public testing::Test {
 protected:
  struct Sample {
    std::u16string_view text;
    S coded;
  };

  // Each text in every coder that can hold it.
  static std::vector<Sample> samples() {
    std::vector<Sample> all;
    const auto add_wide = [&all](std::u16string_view text) {
      const std::string_view bytes(reinterpret_cast<const char*>(text.data()), 2 * text.size());
      all.push_back({text, S(bytes, Coder::kUtf16)});
    };
    const auto add_both = [&](std::u16string_view text, std::string_view latin1) {
      all.push_back({text, S(latin1, Coder::kLatin1)});
      add_wide(text);
    };
    add_both(u"", "");
    add_both(u"caf", "caf");
    add_both(u"cafe", "cafe");
    add_both(u"café", "caf\xE9");
    add_wide(u"caf\u0100");
    add_wide(u"кафе");
    return all;
  }
};

TYPED_TEST_SUITE_P(Conformance);

TYPED_TEST_P(Conformance, CountsAndIndexesInEitherCoder) {
  for (const auto& [text, coded] : this->samples()) {
    ASSERT_EQ(coded.length(), text.size());
    for (std::size_t i = 0; i < text.size(); ++i) EXPECT_EQ(coded.at(i), char32_t{text[i]});
    EXPECT_THROW(coded.at(text.size()), std::out_of_range);
  }
}

TYPED_TEST_P(Conformance, OrdersEveryPairOfCoders) {
  const auto all = this->samples();
  for (const auto& a : all) {
    for (const auto& b : all) {
      EXPECT_EQ(std::clamp(a.coded.compare(b.coded), -1, 1),
                std::clamp(a.text.compare(b.text), -1, 1));
    }
  }
}

REGISTER_TYPED_TEST_SUITE_P(Conformance, CountsAndIndexesInEitherCoder, OrdersEveryPairOfCoders);

}  // namespace strbench::coders
