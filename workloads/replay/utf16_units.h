// The program that a user of Java, JavaScript or C# would have written: the same strings, with
// every position, length and ordering in UTF-16 units.
#pragma once

#include "workloads/replay/program.h"
#include "workloads/replay/recording.h"

namespace strbench::recorded {

// The recording must be one that loads. The result has no summary.
Program lower_in_utf16_units(Recording recording);

}  // namespace strbench::recorded
