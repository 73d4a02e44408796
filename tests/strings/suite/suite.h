// What the suite asks of a string. Each function throws if the string fails.
#pragma once

#include <cstddef>

#include "tests/strings/suite/choices.h"
#include "tests/strings/suite/specimen.h"

namespace strbench::strings {

// One sequence of operations, on the strings and on std::u32string models. It includes building,
// interning and UTF-16 where the species has them.
void apply_text_operations(const Species& species, Choices& choices, std::size_t steps);
// The same for a ByteText, against models of bytes and an encoding.
void apply_byte_operations(const Species& species, Choices& choices, std::size_t steps);

// Applies many sequences, each from a fixed seed.
void check_sequences(const Species& species, decltype(apply_text_operations)& apply);

void check_every_short_size(const Species& species);
void check_long_text(const Species& species);
void check_ordering(const Species& species);
void check_hashing(const Species& species);
void check_collisions(const Species& species);
void check_finding(const Species& species);
void check_detaching(const Species& species);
// Ends the process if some operation recurses through a deep string.
void check_depth(const Species& species);

void check_invalid_utf8(const Species& species);
void check_bounds(const Species& species);
void check_overflow(const Species& species);

void check_interning(const Species& species);
void check_building(const Species& species);

}  // namespace strbench::strings
