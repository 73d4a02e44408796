#include "workloads/runtimes/exports.h"

#include <cstdint>
#include <stdexcept>

#include "workloads/objects/access.h"
#include "workloads/strings/cache_budget.h"
#include "workloads/strings/erb.h"
#include "workloads/strings/erb_requests.h"
#include "workloads/strings/length.h"
#include "workloads/strings/length_repeat.h"
#include "workloads/strings/log_message.h"
#include "workloads/strings/pairs.h"
#include "workloads/strings/slice_retain.h"
#include "workloads/strings/substring_sum.h"
#include "workloads/strings/transcode.h"

namespace strbench::runtimes {
namespace {

using namespace objects;
using namespace strings;

Export exported(const ErbPage::Input& input) { return {.texts = {{"fragments", input.fragments}}}; }

Export exported(const ErbRequests::Input& input) {
  return {.texts = {{"names", input.names}, {"fragments", input.fragments}},
          .numbers = {{"positions", input.positions}}};
}

Export exported(const LogMessage::Input& input) {
  return {.texts = {{"literal", {input.literal}}, {"message", {"Msg"}}},
          .numbers = {{"first", {LogMessage::kFirstNumber}}, {"lines", {LogMessage::kMessages}}}};
}

Export exported(const Length::Input& input) {
  return {.texts = {{"text", {input.text}}}, .numbers = {{"calls", {Length::kCalls}}}};
}

Export exported(const LengthRepeat::Input& input) {
  return {.texts = {{"word", {input.word}}},
          .numbers = {{"times", {input.times}}, {"calls", {LengthRepeat::kCalls}}}};
}

Export exported(const Pair::Input& input) {
  return {.texts = {{"left", {input.left}}, {"right", {input.right}}},
          .numbers = {{"calls", {Pair::kCalls}}}};
}

Export exported(const SubstringSum::Input& input) {
  return {.texts = {{"text", {std::string(input.size, 'a')}}},
          .numbers = {{"shortest", {SubstringSum::kShortest}}, {"read", {input.read ? 1U : 0U}}}};
}

Export exported(const OneString::Input& input) {
  return {.texts = {{"text", {input.text}}},
          .numbers = {{"whole", {input.glance.whole ? 1U : 0U}}}};
}

// Each page has the same number of positions, and they follow one another in one list.
Export exported(const SliceRetain::Input& input) {
  Export all{.numbers = {{"link", {input.link_length}}, {"detach", {input.detach ? 1U : 0U}}}};
  std::vector<std::size_t>& positions = all.numbers["positions"];
  for (const SliceRetain::Page& page : input.pages) {
    all.texts["pages"].push_back(page.text);
    positions.insert(positions.end(), page.link_positions.begin(), page.link_positions.end());
  }
  return all;
}

Export exported(const CacheBudget::Input& input) {
  const std::vector<std::size_t> requests(input.requests.begin(), input.requests.end());
  return {.texts = {{"values", input.values}},
          .numbers = {{"budget", {input.budget}}, {"requests", requests}}};
}

Export exported(const RingPlan& plan) {
  return {.numbers = {{"next", plan.next}, {"steps", {plan.steps()}}}};
}

Export exported(const IvarLoop::Input& input) { return {.numbers = {{"steps", {input.turns}}}}; }

enum class Positions : std::uint8_t { kUnused, kUsed };

struct Port {
  std::vector<std::string> groups;
  Positions positions;
  Export (*export_input)(const void*);
};

template <Workload W>
std::pair<std::string_view, Port> port(Positions positions, std::vector<std::string> groups) {
  const auto erased = [](const void* input) {
    return exported(*static_cast<const W::Input*>(input));
  };
  return {W::kName, {std::move(groups), positions, erased}};
}

const std::map<std::string_view, Port>& ports() {
  using enum Positions;
  static const std::map<std::string_view, Port> all = {
      port<ErbConcat>(kUnused, {"size=1000 text=ascii"}),
      port<ErbAppend>(kUnused, {"size=1000 text=ascii"}),
      port<ErbRequests>(kUsed, {"rare=3,100 text=cyrillic"}),
      port<LogMessage>(kUnused, {"text=ascii,cyrillic"}),
      port<Length>(kUsed, {"size=4096 text=cjk,ascii", "size=4 text=ascii"}),
      port<LengthRepeat>(kUsed, {"size=100 text=cjk,ascii"}),
      port<Equals>(kUnused, {"size=4096 pair=narrow-narrow,narrow-wide,wide-wide"}),
      port<SubstringSum>(kUsed, {"size=400 read=0,1", "size=1500 read=0"}),
      port<Footprint>(kUsed,
                      {"size=4096,1,8,64,512 text=latin1,cjk", "size=4096 text=mostly-ascii"}),
      port<SliceRetain>(kUsed,
                        {"page=decoded detach=0,1 link=60 size=32768 text=cyrillic",
                         "page=decoded detach=0 link=12,13 size=32768 text=cyrillic",
                         "page=decoded,one-byte detach=1 link=60 size=32768 text=mostly-ascii"}),
      port<CacheBudget>(kUsed, {"budget=64 text=mostly-ascii"}),
      port<IvarRead>(kUnused, {"objects=256,1"}),
      port<IvarWrite>(kUnused, {"objects=256,1"}),
      port<IvarLoop>(kUnused, {"turns=4096"}),
  };
  return all;
}

}  // namespace

std::vector<std::string> ported_groups(std::string_view workload) {
  const auto found = ports().find(workload);
  return found == ports().end() ? std::vector<std::string>{} : found->second.groups;
}

Export export_input(std::string_view workload, const void* input) {
  const auto found = ports().find(workload);
  if (found == ports().end()) throw std::invalid_argument(std::string(workload) + " has no port");
  Export result = found->second.export_input(input);
  if (found->second.positions == Positions::kUsed) {
    for (const auto& [name, texts] : result.texts) {
      if (const std::string note = astral_note(texts); !note.empty()) {
        throw Unsupported("not ported: the workload " + note);
      }
    }
  }
  return result;
}

}  // namespace strbench::runtimes
