#include "benches/registry.h"

#include <algorithm>
#include <stdexcept>

namespace strbench {
namespace {

template <typename Entry>
const Entry& named(const std::vector<Entry>& entries, std::string_view name, const char* kind) {
  const auto found = std::ranges::find(entries, name, &Entry::name);
  if (found != entries.end()) return *found;
  std::string message = std::string("unknown ") + kind + " '" + std::string(name) + "'; there are:";
  for (const Entry& entry : entries) message.append(" ").append(entry.name);
  throw std::invalid_argument(message);
}

}  // namespace

Registry& registry() {
  static Registry instance;
  return instance;
}

void Registry::add(const AnyWorkload& workload) { workloads_.push_back(workload); }

void Registry::add(Contender contender) {
  const auto at =
      std::ranges::upper_bound(contenders_, contender.position, {}, &Contender::position);
  contenders_.insert(at, std::move(contender));
}

void Registry::add_controls(const TrialMakers& makers) {
  controls_.insert(controls_.end(), makers.begin(), makers.end());
}

std::vector<AnyWorkload> Registry::workloads() const {
  std::vector<AnyWorkload> ordered = workloads_;
  std::ranges::stable_sort(ordered, {}, [this](const AnyWorkload& workload) {
    return std::ranges::find(contenders_, workload.family, &Contender::family);
  });
  return ordered;
}

const AnyWorkload& Registry::workload(std::string_view name) const {
  return named(workloads_, name, "workload");
}

const Contender& Registry::contender(std::string_view name) const {
  return named(contenders_, name, "contender");
}

TrialMaker Registry::maker(const AnyWorkload& workload, std::string_view impl) const {
  const TrialMakers& makers = impl == kControl ? controls_ : contender(impl).makers;
  const auto found = std::ranges::find(makers, workload.name, &TrialMakers::value_type::first);
  if (found == makers.end()) {
    throw std::invalid_argument("this build has no " + std::string(impl) + " for " +
                                std::string(workload.name));
  }
  return found->second;
}

}  // namespace strbench
