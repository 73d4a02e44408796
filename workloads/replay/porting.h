// A recording for the replayers of the real runtimes. docs/runtimes.md has the form.
#pragma once

#include <string>

#include "workloads/export.h"
#include "workloads/replay/program.h"

namespace strbench::recorded {

// `program` was loaded from `path`. Throws Unsupported if it is too long to hand over.
Export export_program(const Program& program, const std::string& path);

}  // namespace strbench::recorded
