// What all the commands of the protocol share.
#pragma once

#include <cstdio>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>

#include "benches/system.h"
#include "workloads/inputs/source.h"
#include "workloads/sink.h"
#include "workloads/spec.h"

namespace strbench {

using Json = nlohmann::json;

// Flushed at once, since the next thing to happen may be a crash.
inline void send(const Json& message) {
  const std::string line = message.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
  if (std::fputs(line.c_str(), stdout) == EOF || std::fflush(stdout) == EOF) {
    throw std::runtime_error("cannot write to standard output");
  }
}

inline Params params_of(const Json& group) {
  return Params(group.at("params").get<Params::Values>());
}

inline UserFiles files_of(const Json& request) {
  return {request.value("corpora", Params::Values{}), request.value("traces", Params::Values{}),
          request.value("programs", Params::Values{})};
}

// Keeps this process to the request's CPUs and memory.
inline void confine(const Json& request) {
  system::pin_to(request.at("cpus").get<std::vector<int>>());
  if (const Json limit = request.value("memory_limit_bytes", Json()); !limit.is_null()) {
    // The system counts all of the sink's buffer, though little of it is ever written.
    system::limit_memory(limit.get<std::size_t>() + Sink::kFirstCapacity);
  }
}

Json catalogue();

Json export_inputs(const Json& request);

Json inspect_recording(const Json& request);
Json draw_text(const Json& request);

void calibrate_cells(const Json& request);
void time_slices(const Json& request);
void scout_sketches(const Json& request);
void conduct_port(const Json& request);

}  // namespace strbench
