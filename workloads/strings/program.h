// Recorded programs, replayed: workloads/replay/recording.h says how.
#pragma once

#include <memory>

#include "workloads/replay/replayer.h"
#include "workloads/workload.h"

namespace strbench::strings {

struct Replay {
  static constexpr std::string_view kBaseline = "std";

  struct Input {
    std::shared_ptr<const recorded::Program> program;
    // Whether every new string is read and compared. Such an input is checked, but never timed.
    bool audited = false;
    std::string path;
  };

  static Input input(const Params& params, Source& source);
  static std::vector<Input> checks(const Input& timed) { return {{timed.program, true}}; }
  static std::size_t memory(const Params& params, const Source& source);
  static std::string note(const Input& input);
  static Export exported(const Input& input);
  static std::size_t operations(const Input& input);
  static void reference(const Input& input, Sink& sink);

  template <Text S, typename Copy>
  class Work {
   public:
    explicit Work(const Input& input)
        : input_(input), machine_(*input.program), replayer_(*input.program, machine_) {}

    void prepare() {
      if (!input_.audited) replayer_.prepare();
    }
    void run(Sink& sink) { input_.audited ? replayer_.audit(sink) : replayer_.run(sink); }
    void profile(Sink& sink) {
      replayer_.run_in_stretches(sink);
      sink.metric("unseen_share", input_.program->summary.unseen_share);
    }

   private:
    const Input& input_;
    recorded::MachineOf<S, Copy> machine_;
    recorded::Replayer replayer_;
  };
};

struct RealProgram : Replay {
  static constexpr std::string_view kName = "program";
  static Spec spec();
};

struct Script : Replay {
  static constexpr std::string_view kName = "script";
  static Spec spec();
};

struct ProgramLoop {
  static constexpr std::string_view kName = "program.loop";
  static constexpr std::string_view kBaseline = Replay::kBaseline;
  static Spec spec();

  using Input = Replay::Input;
  static Input input(const Params& params, Source& source) { return Replay::input(params, source); }
  static std::size_t memory(const Params& params, const Source& source) {
    return Replay::memory(params, source);
  }
  static std::size_t operations(const Input& input) { return Replay::operations(input); }
  static void reference(const Input& input, Sink& sink);

  class EmptyReplay {
   public:
    explicit EmptyReplay(const Input& input);

    void prepare() { replayer_.prepare(); }
    void run(Sink& sink) { replayer_.run(sink); }

   private:
    std::unique_ptr<recorded::Machine> machine_;
    recorded::Replayer replayer_;
  };

  template <Text S, typename Copy>
  using Work = EmptyReplay;
};

}  // namespace strbench::strings
