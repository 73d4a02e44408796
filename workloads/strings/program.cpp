#include "workloads/strings/program.h"

#include <stdexcept>

#include "workloads/replay/load.h"
#include "workloads/replay/no_string.h"
#include "workloads/replay/porting.h"

namespace strbench::strings {
namespace {

Spec replay_spec(std::string question) {
  return {
      .question = std::move(question),
      .unit = "operation",
      .timed =
          "Each recorded string operation after set-up, and freeing each string after its last "
          "use. Literals and set-up are made anew before each iteration, outside the timer.",
      .parameters = {{.name = "program",
                      .about = "a recording",
                      .kind = Parameter::Kind::kProgram}},
  };
}

recorded::Program load(const Params& params, const Source& source) {
  const std::string& name = params.word("program");
  const std::string& path = source.program_path(name);
  try {
    return recorded::load_file(path);
  } catch (const std::invalid_argument& fault) {
    throw std::invalid_argument(name + ": " + fault.what());
  }
}

}  // namespace

Spec RealProgram::spec() {
  Spec spec = replay_spec("What do the string operations of a real program cost?");
  spec.real_programs = true;
  return spec;
}

Spec Script::spec() { return replay_spec("What do the string operations of a small script cost?"); }

Spec ProgramLoop::spec() {
  Spec spec = replay_spec("What does the replay of a program cost without any string?");
  spec.timed = "The loop of `program` and `script`, on a string whose operations do nothing.";
  spec.uses_kernels = false;
  spec.role = Role::kBareLoop;
  spec.baseline_only = true;
  return spec;
}

Replay::Input Replay::input(const Params& params, Source& source) {
  auto program = std::make_shared<const recorded::Program>(load(params, source));
  if (program->summary.timed_operations == 0) {
    throw Unsupported("the recording has no string operation after its set-up");
  }
  source.add_to_fingerprint(program->summary.checksum);
  return {.program = std::move(program), .path = source.program_path(params.word("program"))};
}

Export Replay::exported(const Input& input) {
  return recorded::export_program(*input.program, input.path);
}

// Loading takes the most for each operation, and a lazy string may leave a node behind for each.
// For each byte, a string may hold UTF-16 and a copy, with room to spare in both.
std::size_t Replay::memory(const Params& params, const Source& source) {
  const recorded::Program program = load(params, source);
  return 192 * program.code.size() + 16 * program.lists.size() + 256 * program.registers +
         8 * (program.summary.held_bytes + program.contents.size()) +
         4 * program.expected.output.size();
}

std::string Replay::note(const Input& input) {
  const recorded::Summary& summary = input.program->summary;
  std::string note;
  if (summary.end != "exit 0") note = "the recording ends with `" + summary.end + "`";
  if (summary.unaudited > 0) {
    note.append(note.empty() ? "" : "; ").append(std::to_string(summary.unaudited));
    note.append(" long results are checked only through what is made from them");
  }
  return note;
}

std::size_t Replay::operations(const Input& input) {
  return input.program->summary.timed_operations;
}

void Replay::reference(const Input& input, Sink& sink) {
  sink.text(input.program->expected.output);
  sink.count(input.program->expected.total);
}

void ProgramLoop::reference(const Input& input, Sink& sink) {
  std::uint64_t total = recorded::kFirstTotal;
  for (std::size_t left = input.program->expected.numbers; left > 0; --left) {
    total = recorded::folded(total, 0);
  }
  sink.count(total);
}

ProgramLoop::EmptyReplay::EmptyReplay(const Input& input)
    : machine_(std::make_unique<recorded::MachineOf<recorded::NoString, void>>(*input.program)),
      replayer_(*input.program, *machine_) {}

}  // namespace strbench::strings
