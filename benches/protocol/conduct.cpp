// The command `conduct`: probes the core on each side of a real runtime's slices.
#include <unistd.h>

#include <array>
#include <stdexcept>
#include <string>

#include "benches/core_probe.h"
#include "benches/protocol/messages.h"

namespace strbench {
namespace {

constexpr std::string_view kAnswerMark = "= ";

// A port's pipes, which this process has inherited.
class PortPipes {
 public:
  PortPipes(int input, int output) : input_(input), output_(output) {}

  // The line is short enough for one write.
  std::string ask(const std::string& line) {
    if (write(input_, line.data(), line.size()) < 0) throw std::runtime_error("the port has ended");
    std::string answer = read_line();
    while (!answer.starts_with(kAnswerMark)) answer = read_line();
    return answer.substr(kAnswerMark.size());
  }

 private:
  std::string read_line() {
    while (unread_.find('\n') == std::string::npos) {
      std::array<char, 256> chunk;
      const ssize_t size = read(output_, chunk.data(), chunk.size());
      if (size <= 0) throw std::runtime_error("the port has ended");
      unread_.append(chunk.data(), static_cast<std::size_t>(size));
    }
    std::string line = unread_.substr(0, unread_.find('\n'));
    unread_.erase(0, line.size() + 1);
    return line;
  }

  int input_;
  int output_;
  std::string unread_;
};

}  // namespace

void conduct_port(const Json& request) {
  confine(request);
  PortPipes port(request.at("pipes").at(0).get<int>(), request.at("pipes").at(1).get<int>());
  for (const Json& command : request.at("commands")) {
    const std::string line = command.get<std::string>() + '\n';
    system::set_alarm(request.at("limit_seconds").get<double>());
    const CoreReading before = probe_before_slice();
    const std::string answer = port.ask(line);
    const CoreReading after = probe_after_slice();
    send({{"answer", answer},
          {"probes", {before.chain_ns, before.wide_ns, after.wide_ns, after.chain_ns}}});
  }
}

}  // namespace strbench
