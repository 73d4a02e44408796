// The worker as an ordinary Google Benchmark program, for use under a profiler.
#pragma once

namespace strbench {

// Returns the exit status. Bad arguments throw std::invalid_argument.
int run_standalone(int argc, char** argv);

}  // namespace strbench
