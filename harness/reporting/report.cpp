#include "harness/reporting/report.hpp"

#include <numeric>

#include "harness/exporting/comparison_forms.hpp"
#include "harness/exporting/fleet_forms.hpp"
#include "harness/reporting/drawing.hpp"
#include "harness/reporting/run_content.hpp"
#include "harness/results/csv.hpp"
#include "harness/results/json_values.hpp"
#include "harness/results/run_file.hpp"
#include "harness/support/files.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;

Json comparison_content(const RunComparison& comparison) {
  auto content = comparison_json(comparison);
  for (auto& difference : content["environment"]) {
    difference = Difference{difference["what"], difference["base"], difference["new"]}.text();
  }
  content["tables"] = Json::array();
  for (const auto& part : parts_of(comparison)) {
    content["tables"].push_back({{"device", part.site.device},
                                 {"title", part.site.title()},
                                 {"table", table_content(change_table(part))}});
  }
  return content;
}

Json fleet_content(const Fleet& fleet, const Census& census) {
  Json content{{"headline", fleet.headline(census.nodes().size())},
               {"fails", fleet.exit_code() != exit_ok},
               {"findings", table_content(finding_table(fleet, census))},
               {"models", table_content(group_table(fleet))},
               {"groups", Json::array()}};
  for (const auto& group : fleet.groups)
    content["groups"].push_back({{"name", group.name}, {"series", Json::array()}});
  for (const auto& series : fleet.series) {
    if (series.work->is_point) continue;
    auto points = Json::array();
    for (const auto& point : series.points) {
      const auto& node = census.nodes()[point.node];
      points.push_back({{"node", node.name},
                        {"started", node.started},
                        {"driver", node.devices[point.device].driver_version},
                        {"value", point.value},
                        {"speed", point.speed},
                        {"slow", point.slow}});
    }
    content["groups"][series.group]["series"].push_back({{"case", series.work->name()},
                                                         {"params", series.work->params},
                                                         {"unit", series.work->unit},
                                                         {"points", points}});
  }
  return content;
}

void add_many(const Census& census, const Criteria& criteria, const fs::path& out, Json& content) {
  std::set<std::string> hosts;
  for (const auto& node : census.nodes()) {
    if (node.damage.empty()) hosts.insert(node.host);
  }
  const auto fleet = assess_fleet(census, criteria);
  content["fleet"] = fleet_content(fleet, census);
  content["fleet"]["several_hosts"] = hosts.size() > 1;
  replace_file(out / "fleet.csv", finding_table(fleet, census).csv());
}

// A run that the user has named must be readable; one of a folder's many is only reported.
std::vector<fs::path> expand(const std::vector<std::string>& paths, std::set<fs::path>& named) {
  std::vector<fs::path> runs;
  for (const fs::path path : paths) {
    std::error_code ignored;
    const auto below = fs::is_directory(path, ignored) ? find_runs(path) : std::vector<fs::path>();
    if (below.empty() || below.front() == path) {
      named.insert(runs.emplace_back(path));
    } else {
      runs.insert(runs.end(), below.begin(), below.end());
    }
  }
  return runs;
}

}  // namespace

void write_report(const std::vector<std::string>& paths, const fs::path& out,
                  const Criteria& criteria) {
  std::set<fs::path> named;
  const auto runs = expand(paths, named);
  const bool is_pair = runs.size() == 2 && named.contains(runs[0]) && named.contains(runs[1]);
  // The page shows the latest run in full; of a pair, the second.
  std::optional<std::pair<Run, fs::path>> shown;
  std::string csv = csv_header;
  for (const auto& path : runs) {
    try {
      auto run = load_run(path);
      csv += csv_rows(run);
      if (!shown || is_pair || run.started >= shown->first.started) shown = {std::move(run), path};
    } catch (const UsageError&) {
      if (named.contains(path) || (!shown && &path == &runs.back())) throw;
    }
  }
  find_python();
  create_folder(out);
  replace_file(out / "data.csv", csv);
  const auto& [run, path] = *shown;
  Json content{{"run", run_content(run, run_file_at(path))}, {"origins", Json::array()}};
  if (is_pair) {
    const auto base = load_run(runs.front());
    const auto comparison = compare_runs(base, run, criteria, runs.front());
    content["comparison"] = comparison_content(comparison);
    content["origins"].push_back(table_content(provenance_table(base)));
    replace_file(out / "comparison.csv", comparison_csv(comparison));
  } else if (runs.size() > 1) {
    add_many(Census(runs), criteria, out, content);
  }
  content["origins"].push_back(table_content(provenance_table(run)));
  draw_report(to_text(content), out);
}

}  // namespace bench
