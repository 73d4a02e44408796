// What the fuzz targets share. Each requires every ISA to agree with the scalar definition.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <span>
#include <string>

#include "impls/kernels/kernels.h"
#include "impls/kernels/scalar.h"
#include "tests/kernels/all_isas.h"

namespace strbench::fuzz {

// A copy of some bytes that ends where its heap block does, so that AddressSanitizer sees one byte
// too many. It starts `skew` units into the block.
template <typename Unit>
class Exact {
 public:
  Exact(const void* bytes, std::size_t byte_count, std::size_t skew)
      : size_(byte_count / sizeof(Unit)),
        block_(std::make_unique<Unit[]>(skew + size_)),
        data_(block_.get() + skew) {
    std::memcpy(data_, bytes, size_ * sizeof(Unit));
  }

  Unit* data() const { return data_; }
  std::size_t size() const { return size_; }

 private:
  std::size_t size_;
  std::unique_ptr<Unit[]> block_;
  Unit* data_;
};

// The fuzzer's bytes: a few that steer the test, then the text.
class Sample {
 public:
  Sample(const std::uint8_t* bytes, std::size_t size) : rest_(bytes, size) {}

  std::size_t take_byte() {
    if (rest_.empty()) return 0;
    const std::size_t byte = rest_.front();
    rest_ = rest_.subspan(1);
    return byte;
  }
  std::size_t take_number() {
    const std::size_t high = take_byte();
    return high << 8 | take_byte();
  }
  template <typename Unit>
  Exact<Unit> text(std::size_t skew) const {
    return {rest_.data(), rest_.size(), skew % 64};
  }

 private:
  std::span<const std::uint8_t> rest_;
};

template <typename Call>
void agree(const char* what, Call call) {
  const auto expected = call(scalar::kKernels);
  for (const Isa& isa : all_isas()) {
    if (call(isa.kernels) == expected) continue;
    std::fprintf(stderr, "%s differs on %s %s\n", what, std::string(isa.name).c_str(),
                 std::string(isa.target).c_str());
    std::abort();
  }
}

}  // namespace strbench::fuzz
