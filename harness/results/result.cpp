#include "harness/results/result.hpp"

#include <array>

#include "harness/results/findings.hpp"

namespace bench {

std::string_view to_text(Status status) {
  constexpr std::array names{"ok", "wrong", "crashed", "timeout", "error", "skipped", "unverified"};
  return names.at(static_cast<std::size_t>(status));
}

double Telemetry::reading(const std::string& name) const {
  const auto found = readings.find(name);
  return found != readings.end() ? found->second : 0;
}

void Result::fail(Status how, std::string_view where, std::string why) {
  status = how;
  phase = where;
  detail = std::move(why);
  finding = finding_for(how, where);
  clock.clear();
  metrics.clear();
  limit.reset();
}

void Result::leave_unchecked(std::string why) {
  fail(Status::skipped, "", std::move(why));
  finding = "unchecked";
}

void Result::add_note(const std::string& note) {
  if (!note.empty()) detail += (detail.empty() ? "" : "; ") + note;
}

void Result::add_round(const Result& round) {
  for (const auto& [name, spent] : round.seconds) seconds[name] += spent;
  if (!passed(round.status)) {
    fail(round.status, round.phase, round.detail);
    finding = round.finding;
    picture = round.picture;
    return;
  }
  if (round.clock == "host" && clock != "host") {
    clock = round.clock;
    detail = round.detail;
  }
  const bool shared = telemetry.shared || round.telemetry.shared;
  if (!round.telemetry.throttle_reasons.empty()) telemetry = round.telemetry;
  telemetry.shared = shared;
  for (auto& metric : metrics) {
    for (const auto& later : round.metrics) {
      if (later.name == metric.name && later.unit == metric.unit)
        metric.rounds.push_back(later.rounds.front());
    }
  }
}

}  // namespace bench
