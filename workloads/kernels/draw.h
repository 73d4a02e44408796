// Texts of an exact size in bytes, in each encoding.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "workloads/inputs/source.h"
#include "workloads/kernels/batch.h"
#include "workloads/spec.h"

namespace strbench::kernel_workloads {

enum class Form : std::uint8_t { kLatin1, kUtf8, kUtf16 };

// UTF-16 comes in this CPU's byte order. Throws Unsupported if the text does not fit the form.
std::string encode(std::u32string_view text, Form form);

// What a workload makes its cases from.
struct Draw {
  const Params& params;
  Source& source;
  Purpose purpose;

  bool is_check() const { return purpose == Purpose::kCheck; }
  // Text that takes `size` bytes in this form. Spaces in front make up for a character that would
  // not fit.
  std::u32string text(std::string_view kind, Form form) const;
  std::u32string text(Form form) const { return text(params.word("text"), form); }
};

}  // namespace strbench::kernel_workloads
