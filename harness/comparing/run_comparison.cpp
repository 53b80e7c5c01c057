#include "harness/comparing/run_comparison.hpp"

#include <cmath>

#include <fmt/format.h>

#include "harness/cases/case.hpp"
#include "harness/comparing/result_pairs.hpp"
#include "harness/results/device_verdict.hpp"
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
  const bool wrong = now->status == Status::wrong;
  if (base_ran && (wrong ? base->status == Status::wrong : is_failure(base->status))) {
    return {{Verdict::same,
             fmt::format("{} in both runs: {}", wrong ? "wrong" : "fails", now->detail)}};
  }
  return {{wrong ? Verdict::newly_wrong : Verdict::newly_failing, now->detail}};
}

bool are_sides_of_ab(const Run& base, const Run& now) {
  return base.command == now.command && !base.command.empty() && base.command.front() == "ab";
}

class Judge {
 public:
  Judge(const Run& base, const Run& now, const Criteria& criteria, std::string base_name)
      : base_(base), now_(now), criteria_(criteria), base_name_(std::move(base_name)) {}

  std::vector<Change> changes() {
    const auto pairs = pair_results(base_, now_);
    for (const auto& pair : pairs) {
      if (pair.base != nullptr && pair.now != nullptr) family_ += judged_metrics(*pair.base).size();
    }
    for (const auto& pair : pairs) judge(pair);
    std::ranges::stable_sort(changes_, {}, [](const Change& change) {
      const bool by_speed = change.speed && change.verdict != Verdict::same;
      return std::pair(change.verdict, by_speed ? change.speed->ratio : 0);
    });
    return changes_;
  }

 private:
  Change subject(const ResultPair& pair) const {
    const auto& run = pair.now != nullptr ? now_ : base_;
    const auto& result = pair.now != nullptr ? *pair.now : *pair.base;
    Change change{.device = pair.device,
                  .name = result.name,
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

  void judge(const ResultPair& pair) {
    if (pair.now == nullptr && pair.base->name.empty()) return;  // a failure that has gone
    if (const auto settled = verdict_on_status(pair.base, pair.now)) {
      return add(subject(pair), settled->first, {settled->second});
    }
    if (auto obstacles = obstacles_to_comparing(*pair.base, *pair.now); !obstacles.empty()) {
      const bool same_request =
          pair.base->sizes == pair.now->sizes && pair.base->tuning == pair.now->tuning;
      obstacles.push_back(same_request ? "measure both with one version of bench and the same files"
                                       : fmt::format("repeat it with `bench run --like {}`",
                                                     shell_quoted(base_name_)));
      return add(subject(pair), Verdict::not_compared, obstacles);
    }
    if (pair.base->metrics.empty() && pair.now->metrics.empty()) {
      const auto habits = changed_habits(*pair.base, *pair.now);
      return add(subject(pair), habits.empty() ? Verdict::same : Verdict::changed, habits);
    }
    if (pair.base->metrics.empty()) return add(subject(pair), Verdict::added, {});
    for (const auto& metric : judged_metrics(*pair.base)) judge(pair, metric);
  }

  void judge(const ResultPair& pair, const Metric& metric) {
    auto change = subject(pair);
    change.metric = metric.name;
    change.unit = metric.unit;
    const auto later = std::ranges::find_if(pair.now->metrics, [&](const Metric& other) {
      return other.name == metric.name && other.unit == metric.unit;
    });
    if (later == pair.now->metrics.end()) return add(change, Verdict::missing, {pair.now->detail});
    const auto base = figure_of(*pair.base, metric);
    const auto now = figure_of(*pair.now, *later);
    change.base = base.value;
    change.now = now.value;
    change.speed = speed_between(base, now, family_, are_sides_of_ab(base_, now_));
    auto verdict = verdict_on(*change.speed, criteria_.threshold_for(metric));
    std::vector<std::string> details;
    change.is_negligible =
        is_build_time(metric) && std::max(now.value, base.value) < negligible_build_ms;
    if (change.is_negligible) {
      verdict = Verdict::same;
      details.emplace_back("too short to matter");
    }
    if (pair.base->status == Status::unverified || pair.now->status == Status::unverified)
      details.emplace_back("unverified");
    if (verdict != Verdict::same)
      std::ranges::move(likely_causes(*pair.base, *pair.now), back_inserter(details));
    add(change, verdict, details);
  }

  const Run& base_;
  const Run& now_;
  Criteria criteria_;
  std::string base_name_;
  std::size_t family_ = 0;
  std::vector<Change> changes_;
};

}  // namespace

std::string_view to_text(Verdict verdict) {
  constexpr std::array names{"newly wrong", "newly failing", "missing", "slower", "not compared",
                             "changed",     "inconclusive",  "faster",  "new",    "same"};
  return names.at(static_cast<std::size_t>(verdict));
}

Verdict verdict_on(const Speed& speed, double threshold) {
  const auto [low, high] = speed.interval;
  if (high < 1 && speed.ratio < 1 / threshold) return Verdict::slower;
  if (low > 1 && speed.ratio > threshold) return Verdict::faster;
  return low >= 1 / threshold && high <= threshold ? Verdict::same : Verdict::inconclusive;
}

double Criteria::threshold_for(const Metric& metric) const {
  constexpr double wider_for_builds = 25;
  return 1 + (threshold_percent + (is_build_time(metric) ? wider_for_builds : 0)) / 100;
}

bool Criteria::fails(Verdict verdict) const {
  return verdict <= (strict ? Verdict::inconclusive : Verdict::not_compared);
}

std::string Change::label() const {
  if (name.empty()) return device.empty() ? "(the drivers)" : "(the device)";
  auto text = case_label(name, variant);
  if (is_point) text += " " + params;
  return is_build_time({metric, unit}) ? text + " " + metric : text;
}

bool RunComparison::fails() const {
  return !changes.empty() && criteria.fails(changes.front().verdict);
}

std::string RunComparison::headline() const {
  std::map<Verdict, std::size_t> tally;
  for (const auto& change : changes) ++tally[change.verdict];
  std::vector<std::string> counts;
  for (const auto& [verdict, count] : tally)
    counts.push_back(fmt::format("{} {}", count, to_text(verdict)));
  if (changes.empty()) return "NO REGRESSION FOUND: neither run has a case";
  const auto worst = changes.front().verdict;
  std::string word = worst <= Verdict::slower ? "REGRESSION" : "UNDECIDED";
  if (worst == Verdict::not_compared) word = "NOT COMPARABLE";
  return fmt::format("{}: {}", fails() ? word : "NO REGRESSION FOUND", fmt::join(counts, ", "));
}

RunComparison compare_runs(const Run& base, const Run& now, const Criteria& criteria,
                           const std::string& base_name) {
  return {criteria, environment_differences(base, now),
          Judge(base, now, criteria, base_name).changes()};
}

}  // namespace bench
