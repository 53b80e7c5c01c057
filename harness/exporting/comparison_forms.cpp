#include "harness/exporting/comparison_forms.hpp"

#include <fmt/format.h>

#include "harness/comparing/sensitivity.hpp"
#include "harness/results/json_values.hpp"
#include "harness/support/text.hpp"

namespace bench {
namespace {

Json number(std::optional<double> value) {
  return value ? Json(rounded(*value)) : Json();
}

Json change_json(const Change& change, const Criteria& criteria) {
  const auto& speed = change.speed;
  return {{"device", change.site.device},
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
          {"detail", change.detail},
          {"node", change.site.node},
          {"pci_address", change.site.pci_address}};
}

}  // namespace

std::vector<ComparisonPart> parts_of(const RunComparison& comparison) {
  std::vector<ComparisonPart> parts;
  std::map<Site, std::size_t> places;
  for (const auto& change : comparison.changes) {
    const auto [place, is_new] = places.try_emplace(change.site, parts.size());
    if (is_new) parts.push_back({change.site});
    parts[place->second].changes.push_back(&change);
  }
  return parts;
}

Table change_table(const ComparisonPart& part) {
  Table table{{{"verdict"},
               {"case"},
               {"base", true},
               {"new", true},
               {"unit"},
               {"speed", true},
               {"interval"},
               {"detail"}}};
  const auto text_of = [](std::optional<double> figure) {
    return figure ? figure_text(*figure) : "";
  };
  for (const Change* change : part.changes) {
    if (change->verdict == Verdict::same && !change->speed && change->detail.empty()) continue;
    if (change->verdict >= Verdict::within_noise && !part.site.node.empty()) continue;
    auto& row =
        table.rows.emplace_back(Table::Row{std::string(to_text(change->verdict)), change->label()});
    if (const auto& speed = change->speed) {
      row.insert(row.end(),
                 {text_of(change->base), text_of(change->now), change->unit,
                  fmt::format("{:.3f}x", speed->ratio),
                  fmt::format("{:.3f} to {:.3f}", speed->interval.low, speed->interval.high)});
    }
    row.resize(table.columns.size());
    row.back() = change->detail;
  }
  return table;
}

Table sensitivity_table(const RunComparison& comparison) {
  Table table{{{"in"}, {"figures", true}, {"one alone", true}, {"all together", true}}};
  for (const auto& [pace, figures, alone, together] : sensitivities(comparison)) {
    table.rows.push_back({std::string(to_text(pace)), std::to_string(figures), percent_text(alone),
                          together ? percent_text(*together) : ""});
  }
  return table;
}

std::string comparison_markdown(const RunComparison& comparison) {
  auto text = fmt::format("## {}\n\n", comparison.headline());
  for (const auto& difference : comparison.environment)
    text += fmt::format("- {}\n", markdown_text(difference.text()));
  const auto add = [&](std::string_view title, const Table& table) {
    if (!table.rows.empty())
      text += fmt::format("\n### {}\n\n{}", markdown_text(title), table.markdown());
  };
  for (const auto& part : parts_of(comparison)) add(part.site.title(), change_table(part));
  add(sensitivity_title, sensitivity_table(comparison));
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
  auto sensitivity = Json::array();
  for (const auto& [pace, figures, alone, together] : sensitivities(comparison)) {
    sensitivity.push_back({{"kind", to_text(pace)},
                           {"figures", figures},
                           {"alone_percent", rounded(alone)},
                           {"together_percent", number(together)}});
  }
  return {{"verdict", comparison.fails() ? "fail" : "pass"},
          {"headline", comparison.headline()},
          {"threshold_percent", comparison.criteria.threshold_percent},
          {"strict", comparison.criteria.strict},
          {"environment", environment},
          {"cases", cases},
          {"sensitivity", sensitivity}};
}

}  // namespace bench
