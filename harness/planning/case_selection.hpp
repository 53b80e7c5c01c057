#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/cases/case.hpp"
#include "harness/cases/yardstick.hpp"
#include "harness/results/run.hpp"

namespace bench {

constexpr std::size_t most_rounds = 1000;

std::string to_text(Preset preset);

// What the user asked to run. Whatever can be refused without a device is refused here, at once,
// with a UsageError.
class CaseSelection {
 public:
  struct Options {
    Preset preset = Preset::standard;
    std::vector<std::string> only;
    std::vector<std::string> skip;
    std::vector<std::string> set;
    std::optional<Run> like;
    std::vector<Origin> users_work;
    bool with_yardsticks = false;
  };

  explicit CaseSelection(Options options);

  Preset preset() const { return preset_; }
  const std::vector<const Case*>& cases() const { return cases_; }
  const std::vector<const Yardstick*>& yardsticks() const { return yardsticks_; }
  const Values& sizes() const { return sizes_; }
  const std::optional<Run>& like() const { return like_; }

 private:
  bool in_preset(const Case& entry) const;
  void choose_yardsticks(const Options& options);
  void add_size(const std::string& assignment);

  Preset preset_;
  std::optional<Run> like_;
  std::vector<const Case*> cases_;
  std::vector<const Yardstick*> yardsticks_;
  Values sizes_;
};

}  // namespace bench
