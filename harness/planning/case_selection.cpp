#include "harness/planning/case_selection.hpp"

#include <functional>
#include <set>

#include <fnmatch.h>

#include <fmt/format.h>

#include "harness/planning/assignment.hpp"
#include "harness/support/text.hpp"

namespace bench {
namespace {

bool matches(const std::string& glob, const std::string& name) {
  return fnmatch(glob.c_str(), name.c_str(), FNM_CASEFOLD) == 0;
}

bool matches_any(const std::vector<std::string>& globs, const std::string& name) {
  return std::ranges::any_of(globs, [&](const auto& glob) { return matches(glob, name); });
}

void check_globs(std::string_view option, const std::vector<std::string>& globs,
                 const std::vector<std::string>& names) {
  const auto names_a_case = [&](const std::string& glob) {
    return std::ranges::any_of(names, std::bind_front(matches, glob));
  };
  for (const auto& glob : globs) {
    if (names_a_case(glob)) continue;
    const auto hint = names_a_case(glob + "/*") ? fmt::format("did you mean '{}/*'?", glob)
                                                : "`bench list` shows the cases";
    throw UsageError(fmt::format("{} {}: no case has such a name; {}", option, glob, hint));
  }
}

void check_size(const Parameter& parameter, std::size_t value, const Case& entry) {
  if (value < parameter.least) {
    throw UsageError(fmt::format("{}={} is too small for {} to check its work; the least is {}",
                                 parameter.key, value, entry.name, parameter.least));
  }
  if (value <= parameter.limit) return;
  throw UsageError(fmt::format("{}={} does not fit {}, whose limit is {}", parameter.key, value,
                               entry.name, parameter.limit));
}

// A file that the user has named anew takes the place of the one that the run names.
void add_users_cases_of(const Run& run) {
  for (const auto& result : run.results) {
    const Case* entry = find_case(result.name, result.variant);
    if (entry != nullptr && !entry->origin.empty()) continue;
    if (brings_code(result.origin)) {
      throw UsageError(fmt::format(
          "--like: the run has {0}, but a run folder may not make bench run code. If you trust "
          "that file, add {1} {2}; else add --skip {3}",
          result.name, result.origin[0], shell_quoted(result.origin[1]), shell_quoted("*user/*")));
    }
    add_users_cases(result.origin);
  }
}

void check_repeatable(const Run& run) {
  if (run.rounds < 1 || run.rounds > most_rounds)
    throw UsageError(fmt::format("--like: the run has {} rounds, but there must be 1 to {}",
                                 run.rounds, most_rounds));
  for (const auto& result : run.results) {
    if (result.name.empty()) continue;
    const Case* entry = find_case(result.name, result.variant);
    if (entry == nullptr) {
      throw UsageError("--like: this version has no case " +
                       case_label(result.name, result.variant));
    }
    for (const auto& parameter : entry->parameters) {
      if (!result.sizes.contains(parameter.key)) {
        throw UsageError(fmt::format("--like: {} has no size {}", result.name, parameter.key));
      }
      check_size(parameter, result.sizes.at(parameter.key), *entry);
    }
  }
}

}  // namespace

std::string to_text(Preset preset) {
  constexpr std::array names{"quick", "default", "full"};
  return names.at(static_cast<std::size_t>(preset));
}

CaseSelection::CaseSelection(Options options)
    : preset_(options.preset), like_(std::move(options.like)) {
  for (const auto& origin : options.users_work) add_users_cases(origin);
  std::vector<std::string> names;
  if (like_) {
    std::ranges::transform(like_->results, back_inserter(names), &Result::name);
    std::erase_if(like_->results, [&](const Result& result) {
      const bool asked =
          options.only.empty() || matches_any(options.only, result.name) ||
          (!result.origin.empty() && find_case(result.name, result.variant) != nullptr);
      return !asked || matches_any(options.skip, result.name);
    });
    add_users_cases_of(*like_);
  }
  std::ranges::transform(all_cases(), back_inserter(names), &Case::name);
  std::ranges::transform(all_yardsticks(), back_inserter(names), &Yardstick::name);
  check_globs("--only", options.only, names);
  check_globs("--skip", options.skip, names);
  if (like_) {
    check_repeatable(*like_);
    for (const auto preset : {Preset::quick, Preset::full}) {
      if (like_->preset == to_text(preset)) preset_ = preset;
    }
  }
  for (const auto& entry : all_cases()) {
    const bool by_default = (like_ || options.users_work.empty()) && in_preset(entry);
    const bool wanted = std::ranges::count(options.users_work, entry.origin) > 0 ||
                        (options.only.empty() ? by_default : matches_any(options.only, entry.name));
    if (wanted && !matches_any(options.skip, entry.name)) cases_.push_back(&entry);
  }
  if (options.with_yardsticks) choose_yardsticks(options);
  if (cases_.empty() && yardsticks_.empty()) throw UsageError("the options leave no case to run");
  for (const auto& assignment : options.set) add_size(assignment);
}

void CaseSelection::choose_yardsticks(const Options& options) {
  for (const auto& yardstick : all_yardsticks()) {
    const auto& name = yardstick.name;
    const bool by_default =
        like_ ? like_->yardstick(name) != nullptr : !cases_.empty() && options.users_work.empty();
    if ((options.only.empty() ? by_default : matches_any(options.only, name)) &&
        !matches_any(options.skip, name))
      yardsticks_.push_back(&yardstick);
  }
}

bool CaseSelection::in_preset(const Case& entry) const {
  if (!like_) return entry.preset <= preset_;
  return std::ranges::any_of(like_->results, [&](const Result& result) {
    return result.name == entry.name && result.variant == entry.variant;
  });
}

void CaseSelection::add_size(const std::string& assignment) {
  const auto [key, value] = parse_assignment("--set", assignment, "n=1000000");
  std::set<std::string> keys;
  for (const Case* entry : cases_) {
    for (const auto& parameter : entry->parameters) {
      keys.insert(parameter.key);
      if (parameter.key == key) check_size(parameter, value, *entry);
    }
  }
  if (!keys.contains(key)) {
    const auto known = keys.empty() ? "none" : fmt::format("{}", fmt::join(keys, ", "));
    throw UsageError(fmt::format("--set {}: no selected case has the key {}; their keys: {}",
                                 assignment, key, known));
  }
  sizes_[key] = value;
}

}  // namespace bench
