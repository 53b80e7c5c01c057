#include <cmath>
#include <span>

#include <fmt/format.h>

#include "harness/comparing/changed_outputs.hpp"
#include "harness/comparing/host_change.hpp"
#include "harness/comparing/pools.hpp"
#include "harness/comparing/result_pairs.hpp"
#include "harness/comparing/run_comparison.hpp"
#include "harness/results/anonymity.hpp"
#include "harness/results/device_verdict.hpp"
#include "harness/results/findings.hpp"
#include "harness/support/text.hpp"

namespace bench {
namespace {

// Nobody waits for less, and such times are mostly the operating system's.
constexpr double negligible_build_ms = 5;

// Other metrics restate the first, or depend on what the driver's cache held.
std::span<const Metric> judged_metrics(const Result& result) {
  const std::span all(result.metrics);
  return all.empty() || is_build_time(all.front()) ? all : all.first(1);
}

// Empty where both passed, so that the figures decide.
std::optional<std::pair<Verdict, std::string>> verdict_on_status(const Result* base,
                                                                 const Result* now) {
  const bool base_ran = base != nullptr && base->status != Status::skipped;
  const bool now_ran = now != nullptr && now->status != Status::skipped;
  // It gave an answer that could not be judged: that is neither a pass nor the driver's fault.
  if (now != nullptr && doubt::is_one(now->finding)) return {{Verdict::not_compared, now->detail}};
  if (!now_ran) {
    const auto reason = now != nullptr ? "skipped: " + now->detail : "not in the new run";
    return {{base_ran && !base->name.empty() ? Verdict::missing : Verdict::same, reason}};
  }
  if (passed(now->status)) {
    if (!base_ran) return {{Verdict::added, ""}};
    if (passed(base->status)) return std::nullopt;
    return {{Verdict::added,
             fmt::format("passes now; before, {}: {}", to_text(base->status), base->detail)}};
  }
  if (const auto party = party_of(now->finding); party == Party::machine || party == Party::bench)
    return {{Verdict::not_compared, fmt::format("{} [{}]", now->detail, now->finding)}};
  if (now->status == Status::wrong) {
    const bool before = base_ran && base->status == Status::wrong;
    return {{before ? Verdict::still_wrong : Verdict::newly_wrong, now->detail}};
  }
  const bool before = base_ran && is_failure(base->status);
  return {{before ? Verdict::still_failing : Verdict::newly_failing, now->detail}};
}

// A wrong answer that is new, or has been mended, explains other outputs by itself.
bool contradict(Status base, Status now) {
  return base == Status::wrong ? now == Status::ok : now == Status::wrong;
}

bool both_passed(const ResultPair& pair) {
  return pair.base != nullptr && pair.now != nullptr && passed(pair.base->status) &&
         passed(pair.now->status);
}

// Why the results of two devices prove nothing, though none of them fails. Empty if they do.
std::string lack_of_evidence(const std::vector<ResultPair>& pairs) {
  if (std::ranges::none_of(pairs, both_passed)) return "no case passed in both runs";
  std::size_t timed = 0;
  std::size_t lost = 0;
  for (const auto& pair : pairs) {
    if (pair.base == nullptr || pair.now == nullptr || pair.now->metrics.empty()) continue;
    ++timed;
    lost += passed(pair.base->status) ? 0 : 1;
  }
  if (2 * lost <= timed) return {};
  return fmt::format("the base run has no figure for {} of {}", lost, counted(timed, "timed case"));
}

bool are_sides_of_ab(const Run& base, const Run& now) {
  return base.command == now.command && !base.command.empty() && base.command.front() == "ab";
}

Site site_of(const DeviceResults& results) {
  const Device* device = results.now != nullptr ? results.now : results.base;
  if (device == nullptr) return {};
  return {.device = device->label() + (results.now != nullptr ? "" : " (gone)"),
          .model = device->info.name,
          .pci_address = device->info.pci_address};
}

class Judge {
 public:
  Judge(const Run& base, const Run& now, const HostChange& host, const Criteria& criteria,
        std::string base_name)
      : base_(base),
        now_(now),
        host_(host),
        criteria_(criteria),
        base_name_(std::move(base_name)) {}

  std::vector<Change> changes() {
    for (const auto& [run, side] : {std::pair(&base_, "base"), std::pair(&now_, "new")}) {
      if (run->state != "complete")
        add({}, Verdict::incomplete, {fmt::format("the {} run did not finish; repeat it", side)});
    }
    bool has_common_device = false;
    for (const auto& results : pair_results(base_, now_)) {
      judge(results);
      has_common_device |= results.base != nullptr && results.now != nullptr;
    }
    if (!has_common_device && !fails_from(0))
      add({}, Verdict::incomplete, {"no device is in both runs"});
    judge_speeds();
    return std::move(changes_);
  }

 private:
  Change subject(const ResultPair& pair) const {
    const auto& run = pair.now != nullptr ? now_ : base_;
    const auto& result = pair.now != nullptr ? *pair.now : *pair.base;
    Change change{.name = result.name,
                  .variant = result.variant,
                  .params = to_text(result.sizes),
                  .is_point = pair.is_point};
    if (!result.device) change.detail = failure_words(run.drivers, result);
    if (pair.base != nullptr) change.base_result = pair.base - base_.results.data();
    if (pair.now != nullptr) change.new_result = pair.now - now_.results.data();
    return change;
  }

  void add(Change change, Verdict verdict, const std::vector<std::string>& details) {
    change.verdict = verdict;
    if (change.detail.empty()) change.detail = fmt::format("{}", fmt::join(details, "; "));
    changes_.push_back(std::move(change));
  }

  bool fails_from(std::size_t first) const {
    return std::ranges::any_of(std::span(changes_).subspan(first), [](const Change& change) {
      return Criteria{}.fails(change.verdict);
    });
  }

  void judge(const DeviceResults& results) {
    const auto first = changes_.size();
    for (const auto& pair : results.pairs) judge(pair);
    Pools pools;
    for (const auto& change : std::span(changes_).subspan(first)) {
      if (change.gap && !change.is_negligible) pools.add(change.metric, *change.gap);
    }
    for (const auto& [label, gap] : pools.all()) changes_.push_back({.pool = label, .gap = gap});
    if (results.base != nullptr && results.now != nullptr && !fails_from(first)) {
      if (const auto lack = lack_of_evidence(results.pairs); !lack.empty())
        add({}, Verdict::incomplete, {lack});
    }
    for (auto& change : std::span(changes_).subspan(first)) change.site = site_of(results);
  }

  void judge(const ResultPair& pair) {
    if (pair.now == nullptr && pair.base->name.empty()) return;  // a failure that has gone
    const auto settled = verdict_on_status(pair.base, pair.now);
    const bool has_both = pair.base != nullptr && pair.now != nullptr;
    // A row of its own, since the speed may have changed too.
    if (has_both && !contradict(pair.base->status, pair.now->status)) {
      if (const auto outputs = verdict_on_outputs(base_, *pair.base, now_, *pair.now))
        add(subject(pair), outputs->first, {outputs->second});
    }
    if (settled) {
      auto details = has_both && settled->first != Verdict::same
                         ? other_library(*pair.base, *pair.now)
                         : std::vector<std::string>{};
      if (!settled->second.empty()) details.insert(details.begin(), settled->second);
      return add(subject(pair), settled->first, details);
    }
    if (auto obstacles = obstacles_to_comparing(*pair.base, *pair.now); !obstacles.empty()) {
      const bool same_request =
          pair.base->sizes == pair.now->sizes && pair.base->tuning == pair.now->tuning;
      obstacles.push_back(
          same_request
              ? "measure both with one version of bench, and the same libraries and files"
              : fmt::format("repeat it with `bench run --like {}`", shell_quoted(base_name_)));
      return add(subject(pair), Verdict::not_compared, obstacles);
    }
    if (pair.base->metrics.empty() && pair.now->metrics.empty()) {
      const auto habits = changed_habits(*pair.base, *pair.now);
      return add(subject(pair), habits.empty() ? Verdict::same : Verdict::changed, habits);
    }
    if (pair.base->metrics.empty()) return add(subject(pair), Verdict::added, {});
    for (const auto& metric : judged_metrics(*pair.base)) measure_gap(pair, metric);
  }

  void measure_gap(const ResultPair& pair, const Metric& metric) {
    auto change = subject(pair);
    change.metric = metric.name;
    change.unit = metric.unit;
    const auto later = std::ranges::find_if(pair.now->metrics, [&](const Metric& other) {
      return other.name == metric.name && other.unit == metric.unit;
    });
    if (later == pair.now->metrics.end()) return add(change, Verdict::missing, {pair.now->detail});
    const auto base = figure_of(base_.device_of(*pair.base)->info, *pair.base, metric);
    const auto now = figure_of(now_.device_of(*pair.now)->info, *pair.now, *later);
    change.base = base.value;
    change.now = now.value;
    change.gap = gap_between(base, now, are_sides_of_ab(base_, now_));
    change.is_negligible =
        is_build_time(metric) && std::max(now.value, base.value) < negligible_build_ms;
    const bool unsteady = !change.is_negligible &&
                          scatter_has_grown(base, now, criteria_.threshold_for(change.gap->pace));
    std::vector<std::string> details;
    if (change.is_negligible) details.emplace_back("too short to matter");
    if (unsteady) {
      details.push_back(fmt::format("scatter: {:.1f}% -> {:.1f}%", 100 * std::expm1(base.scatter),
                                    100 * std::expm1(now.scatter)));
    }
    if (pair.base->status == Status::unverified || pair.now->status == Status::unverified)
      details.emplace_back("unverified");
    add(change, unsteady ? Verdict::unsteady : Verdict::same, details);
  }

  void judge_speed(Change& change, std::size_t family) const {
    auto& gap = change.gap.value();
    const bool looks_slower = criteria_.is_slower(gap, family);
    host_.allow_for(gap, !change.pool.empty());
    change.speed = speed_of(gap, family);
    if (change.is_negligible) return;
    change.verdict =
        std::min(change.verdict, verdict_on(*change.speed, criteria_.threshold_for(gap.pace)));
    const bool is_devices_own = gap.pace == Pace::device && change.new_result &&
                                now_.results[*change.new_result].clock != "host";
    if (change.verdict <= Verdict::unsteady && host_.was_busy(gap.pace) && !is_devices_own) {
      change.verdict = Verdict::not_compared;
      change.add_note("the host was busy");
      change.is_hosts_doing = true;
    } else if (change.verdict >= Verdict::inconclusive && looks_slower) {
      change.verdict = Verdict::inconclusive;
      change.add_note("the host itself was slower, which may explain it");
      change.is_hosts_doing = true;
    }
  }

  // Last, since each interval depends on how many there are. Pools are a family of their own.
  void judge_speeds() {
    std::map<bool, std::size_t> family;
    for (const auto& change : changes_)
      family[change.pool.empty()] += change.gap && !change.is_negligible ? 1 : 0;
    for (auto& change : changes_) {
      if (!change.gap) continue;
      judge_speed(change, std::max(1UL, family[change.pool.empty()]) * criteria_.pairs_of_runs);
      if (change.verdict >= Verdict::within_noise || !change.base_result || !change.new_result)
        continue;
      for (const auto& cause :
           likely_causes(base_.results[*change.base_result], now_.results[*change.new_result]))
        change.add_note(cause);
    }
  }

  const Run& base_;
  const Run& now_;
  const HostChange& host_;
  Criteria criteria_;
  std::string base_name_;
  std::vector<Change> changes_;
};

}  // namespace

RunComparison compare_runs(const Run& base, const Run& now, const Criteria& criteria,
                           const std::string& base_name) {
  const HostChange host(base, now);
  RunComparison comparison{
      criteria, environment_differences(base, now),
      Judge(base, now, host, criteria, base.host.name == anonymous_name ? "BASE" : base_name)
          .changes()};
  std::ranges::move(host.differences(), back_inserter(comparison.environment));
  comparison.sort();
  return comparison;
}

}  // namespace bench
