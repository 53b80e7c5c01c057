#include "harness/exporting/comparison_forms.hpp"

#include <fmt/format.h>

#include "harness/results/json_values.hpp"
#include "harness/support/text.hpp"

namespace bench {
namespace {

Json change_json(const Change& change, const Criteria& criteria) {
  const auto number = [](std::optional<double> value) {
    return value ? Json(rounded(*value)) : Json();
  };
  const auto& speed = change.speed;
  return {{"device", change.device},
          {"case", change.name},
          {"variant", change.variant},
          {"params", change.params},
          {"metric", change.metric},
          {"unit", change.unit},
          {"label", change.label()},
          {"base", number(change.base)},
          {"new", number(change.now)},
          {"ratio", speed ? number(speed->ratio) : Json()},
          {"low", speed ? number(speed->interval.low) : Json()},
          {"high", speed ? number(speed->interval.high) : Json()},
          {"verdict", to_text(change.verdict)},
          {"fails", criteria.fails(change.verdict)},
          {"negligible", change.is_negligible},
          {"detail", change.detail}};
}

}  // namespace

Table change_table(const RunComparison& comparison, const std::string& device) {
  Table table{{{"verdict"},
               {"case"},
               {"base", true},
               {"new", true},
               {"unit"},
               {"speed", true},
               {"interval"},
               {"detail"}}};
  for (const auto& change : comparison.changes) {
    if (change.device != device ||
        (change.verdict == Verdict::same && !change.speed && change.detail.empty()))
      continue;
    auto& row =
        table.rows.emplace_back(Table::Row{std::string(to_text(change.verdict)), change.label()});
    if (const auto& speed = change.speed) {
      row.insert(row.end(),
                 {figure_text(*change.base), figure_text(*change.now), change.unit,
                  fmt::format("{:.3f}x", speed->ratio),
                  fmt::format("{:.3f} to {:.3f}", speed->interval.low, speed->interval.high)});
    }
    row.resize(table.columns.size());
    row.back() = change.detail;
  }
  return table;
}

std::vector<std::string> devices_of(const RunComparison& comparison) {
  std::vector<std::string> devices;
  for (const auto& change : comparison.changes) {
    if (std::ranges::count(devices, change.device) == 0) devices.push_back(change.device);
  }
  return devices;
}

std::string comparison_markdown(const RunComparison& comparison) {
  auto text = fmt::format("## {}\n\n", comparison.headline());
  for (const auto& difference : comparison.environment)
    text += fmt::format("- {}\n", markdown_text(difference.text()));
  for (const auto& device : devices_of(comparison)) {
    const auto table = change_table(comparison, device);
    if (table.rows.empty()) continue;
    text += fmt::format("\n### {}\n\n{}",
                        device.empty() ? "Drivers" : "Device " + markdown_text(device),
                        table.markdown());
  }
  return text;
}

std::string comparison_csv(const RunComparison& comparison) {
  Table table;
  const auto columns = change_json({}, {});
  for (const auto& column : columns.items()) table.columns.push_back({column.key()});
  for (const auto& change : comparison.changes) {
    auto& row = table.rows.emplace_back();
    for (const auto& cell : change_json(change, comparison.criteria)) {
      row.push_back(cell.is_string() ? cell.get<std::string>() : "");
      if (!cell.is_string() && !cell.is_null()) row.back() = cell.dump();
    }
  }
  return table.csv();
}

Json comparison_json(const RunComparison& comparison) {
  auto environment = Json::array();
  for (const auto& [what, base, now] : comparison.environment)
    environment.push_back({{"what", what}, {"base", base}, {"new", now}});
  auto cases = Json::array();
  for (const auto& change : comparison.changes)
    cases.push_back(change_json(change, comparison.criteria));
  return {{"verdict", comparison.fails() ? "fail" : "pass"},
          {"headline", comparison.headline()},
          {"threshold_percent", comparison.criteria.threshold_percent},
          {"strict", comparison.criteria.strict},
          {"environment", environment},
          {"cases", cases}};
}

}  // namespace bench
