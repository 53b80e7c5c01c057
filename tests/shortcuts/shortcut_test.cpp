// Every timed case, whoever adds it, must notice when part of its counted work is left out: at its
// default sizes, and at both ends of each size's range. It runs on the loader's first device.
#include <cstdlib>

#include <gmock/gmock.h>

#include "harness/device/execution.hpp"
#include "harness/measuring/expectations.hpp"
#include "harness/planning/plan.hpp"
#include "harness/support/text.hpp"
#include "harness/verifying/comparison.hpp"
#include "tests/shortcuts/shortcuts.hpp"

namespace bench {
namespace {

Session& session() {
  static Uplink nobody;
  static auto* const only = new Session(list_platforms().devices.at(0), nobody);
  return *only;
}

std::size_t setting(const char* variable, std::size_t otherwise) {
  const auto text = environment_variable(variable);
  return text.empty() ? otherwise : std::stoul(text);
}

Values default_sizes(const Case& entry) {
  // A CPU that poses as a GPU needs a CPU's sizes.
  const auto tier =
      setting("SHORTCUTS_TIER", size_tier(session().info(), Preset::standard) + 1) - 1;
  Values sizes;
  for (const auto& parameter : entry.parameters) sizes[parameter.key] = parameter.tiers.at(tier);
  return sizes;
}

Values least_sizes(const Case& entry) {
  Values sizes;
  for (const auto& parameter : entry.parameters) sizes[parameter.key] = parameter.least;
  return sizes;
}

// One size at its limit and the others at their least. Where that costs more memory or work than
// SHORTCUTS_EFFORT default runs of the case, the size is halved until it does not.
Values largest_sizes(const Case& entry, const Parameter& parameter) {
  const auto cost = [&](const Values& sizes) {
    Setup setup(session().info(), sizes);
    const auto job = entry.describe(setup);
    return std::pair(std::max(static_cast<double>(job.bytes()), 0x1p27), job.work);
  };
  const auto effort = static_cast<double>(setting("SHORTCUTS_EFFORT", 1));
  const auto [usual_bytes, usual_work] = cost(default_sizes(entry));
  auto sizes = least_sizes(entry);
  for (sizes[parameter.key] = parameter.limit;; sizes[parameter.key] /= 2) {
    const auto [bytes, work] = cost(sizes);
    if (bytes <= effort * usual_bytes && work <= effort * usual_work &&
        shortage({&entry, sizes}, session().info()).empty())
      return sizes;
  }
}

// Keeps one job's buffers on the device for all the shortcuts that leave its inputs alone.
class Checker {
 public:
  explicit Checker(const Job& honest) : honest_(honest), job_(honest) {}

  bool passes(const Shortcut& shortcut) {
    job_.program = honest_.program;
    job_.before_each = honest_.before_each;
    job_.steps = honest_.steps;
    if (!honest_.has_step<Launch>()) {
      execution_.reset();
      job_.buffers = honest_.buffers;
    }
    shortcut.take(job_);
    if (!execution_) execution_.emplace(session(), job_);
    if (!job_.program.source.empty()) execution_->use(session().build(job_.program), "");
    execution_->poison_outputs();
    execution_->run();
    try {
      execution_->verify();
      return true;
    } catch (const WrongResult&) {
      return false;
    }
  }

 private:
  const Job& honest_;
  Job job_;
  std::optional<Execution> execution_;
};

void expect_declared(const Job& job, const std::vector<Shortcut>& declared) {
  if (!job.has_step<Launch>()) return;
  std::set<std::string> names;
  for (const auto& shortcut : declared) names.insert(shortcut.name);
  const auto& source = job.program.source;
  const bool has_loop =
      source.find("for (") != std::string::npos || source.find("while (") != std::string::npos;
  const auto of_loop = names.erase("half") + names.erase("all");
  EXPECT_TRUE(!names.empty() && (!has_loop || of_loop == 2))
      << "Its folder's shortcuts.toml must say how to leave out one operation of the kernel and, "
         "if "
         "it has a loop, `half` and `all` of the steps. See docs/architecture.md.";
}

void expect_no_shortcut_passes(const Case& entry, const Values& sizes, bool is_default) {
  SCOPED_TRACE(to_text(sizes));
  if (!GTEST_FLAG_GET(brief)) std::puts(to_text(sizes).c_str());
  Setup setup(session().info(), sizes);
  auto job = entry.describe(setup);
  try {
    if (job.prepare) job.prepare(job);
  } catch (const Unchecked&) {  // it gives no figure there, so its range ends further on
    const auto share_of_default = [&](const auto& size) {
      return static_cast<double>(size.second) /
             static_cast<double>(default_sizes(entry).at(size.first));
    };
    auto larger = sizes;
    auto& smallest = *std::ranges::min_element(larger, {}, share_of_default);
    ASSERT_LT(share_of_default(smallest), 1);
    smallest.second *= 2;
    expect_no_shortcut_passes(entry, larger, is_default);
    return;
  }
  const Expectations expectations(job, {});
  Checker checker(job);
  ASSERT_TRUE(checker.passes({"nothing", [](Job&) {}})) << "It is wrong with no shortcut at all.";

  auto shortcuts = shortcuts_of_program(job);
  expect_declared(job, shortcuts);
  std::ranges::move(shortcuts_of_steps(job, is_default), back_inserter(shortcuts));
  for (const auto& shortcut : shortcuts)
    EXPECT_FALSE(checker.passes(shortcut)) << "It passes with this left out: " << shortcut.name;
}

std::vector<std::size_t> timed_cases() {
  std::vector<std::size_t> indices;
  for (std::size_t i = 0; i < all_cases().size(); ++i) {
    const auto method = all_cases()[i].method;
    if (method != Method::check && method != Method::build) indices.push_back(i);
  }
  return indices;
}

class EveryTimedCase : public testing::TestWithParam<std::size_t> {};

TEST_P(EveryTimedCase, NoticesWorkThatIsLeftOut) {
  const Case& entry = all_cases().at(GetParam());
  if (const auto lack = entry.unsupported ? entry.unsupported(session().info()) : ""; !lack.empty())
    GTEST_SKIP() << lack;
  std::set<Values> ends{least_sizes(entry)};
  for (const auto& parameter : entry.parameters) ends.insert(largest_sizes(entry, parameter));
  ends.erase(default_sizes(entry));
  expect_no_shortcut_passes(entry, default_sizes(entry), /*is_default=*/true);
  for (const auto& sizes : ends) expect_no_shortcut_passes(entry, sizes, /*is_default=*/false);
}

INSTANTIATE_TEST_SUITE_P(, EveryTimedCase, testing::ValuesIn(timed_cases()), [](const auto& test) {
  auto name = case_label(all_cases()[test.param].name, all_cases()[test.param].variant);
  std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  return name;
});

}  // namespace
}  // namespace bench
