#include "harness/comparing/changed_outputs.hpp"

#include <fmt/format.h>

#include "harness/results/npy_file.hpp"
#include "harness/verifying/deviation.hpp"

namespace bench {
namespace {

using Judgement = std::optional<std::pair<Verdict, std::string>>;

constexpr const char* varies = ", but it differs from run to run; give it a `tolerance`";

// Empty where the run has lost its file.
std::optional<Array> values_of(const Run& run, const KeptOutput& output) {
  namespace fs = std::filesystem;
  const auto element = element_named(output.type);
  if (!element || run.folder.empty()) return std::nullopt;
  try {
    return open_npy(fs::path(run.folder) / "outputs" / fs::path(output.file).filename(), *element);
  } catch (const UsageError&) {
    return std::nullopt;
  }
}

Judgement judge(const Run& base_run, const KeptOutput& base, const Run& new_run,
                const KeptOutput& now, bool both_are_right) {
  Judgement unchanged = now.spread == 0 ? Judgement()
                                        : std::pair(Verdict::not_compared,
                                                    now.name + " agrees with the base's" + varies);
  if (base.digest == now.digest) return unchanged;
  // Two right answers may lie on either side of their reference.
  const double times = both_are_right ? 2 : 1;
  const Tolerance tolerance{times * now.tolerance.ulp, times * now.tolerance.abs,
                            times * now.tolerance.rel};
  const double spread = std::max(base.spread, now.spread);
  const auto before = values_of(base_run, base);
  const auto after = values_of(new_run, now);
  if (!before || !after || before->count() != after->count() || base.type != now.type) {
    if (tolerance == Tolerance{} && spread == 0)
      return {{Verdict::outputs_changed, now.name + " differs from the base's"}};
    if (both_are_right) return std::nullopt;
    return {
        {Verdict::not_compared,
         now.name + " differs from the base's; it takes outputs/ of both runs to tell how far"}};
  }
  const auto gap = deviation_between(*after, *before, tolerance);
  if (gap.count == 0) return unchanged;
  const auto words =
      fmt::format("{} of {} values in {} differ from the base's (largest difference: {})",
                  gap.count, after->count(), now.name, gap.text());
  if (spread == 0 || gap.is_far_beyond(spread)) return {{Verdict::outputs_changed, words}};
  return {{Verdict::not_compared, words + varies}};
}

}  // namespace

Judgement verdict_on_outputs(const Run& base_run, const Result& base, const Run& new_run,
                             const Result& now) {
  if (base.kernel_hash != now.kernel_hash || base.outputs.size() != now.outputs.size())
    return std::nullopt;
  const bool both_are_right = base.status == Status::ok && now.status == Status::ok;
  Judgement worst;
  for (std::size_t i = 0; i < now.outputs.size(); ++i) {
    auto one = judge(base_run, base.outputs[i], new_run, now.outputs[i], both_are_right);
    if (one && (!worst || one->first < worst->first)) worst = std::move(one);
  }
  return worst;
}

}  // namespace bench
