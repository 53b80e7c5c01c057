#include "harness/exporting/junit.hpp"

#include <sstream>

#include <boost/algorithm/string/erase.hpp>
#include <boost/property_tree/xml_parser.hpp>
#include <fmt/format.h>

#include "harness/exporting/comparison_forms.hpp"
#include "harness/support/text.hpp"

namespace bench {
namespace {

using boost::property_tree::ptree;

// Without the characters that XML cannot hold even when escaped.
std::string xml_text(std::string_view text) {
  auto clean = one_line(valid_utf8(text));
  for (const char* character : {"\uFFFE", "\uFFFF"}) boost::erase_all(clean, character);
  return clean;
}

std::string message_of(const Change& change) {
  std::string message(to_text(change.verdict));
  if (!change.site.pci_address.empty()) message += " at " + change.site.pci_address;
  if (const auto& speed = change.speed) {
    message += ": ";
    if (change.base && change.now) {
      message += fmt::format("{} -> {} {}, ", figure_text(*change.base), figure_text(*change.now),
                             change.unit);
    }
    message += fmt::format("speed {:.3f}x ({:.3f} to {:.3f})", speed->ratio, speed->interval.low,
                           speed->interval.high);
  }
  return xml_text(change.detail.empty() ? message : message + "; " + change.detail);
}

ptree suite_of(const ComparisonPart& part, const Criteria& criteria) {
  ptree suite;
  const auto& [node, device, model, pci_address] = part.site;
  const auto name = xml_text((node.empty() ? "" : node + " ") +
                             (device.empty() ? "drivers" : "device " + device));
  suite.put("<xmlattr>.name", name);
  std::map<std::string, std::size_t> outcomes;
  for (const Change* one : part.changes) {
    const auto& change = *one;
    auto& test = suite.add_child("testcase", {});
    test.put("<xmlattr>.classname", name);
    test.put("<xmlattr>.name", xml_text(change.label()));
    const bool fails = criteria.fails(change.verdict);
    if (fails || is_undecided(change.verdict)) {
      const std::string outcome = fails ? "failure" : "skipped";
      test.put(outcome + ".<xmlattr>.message", message_of(change));
      ++outcomes[outcome];
    } else {
      test.put("system-out", message_of(change));
    }
  }
  suite.put("<xmlattr>.tests", suite.count("testcase"));
  suite.put("<xmlattr>.failures", outcomes["failure"]);
  suite.put("<xmlattr>.errors", 0);
  suite.put("<xmlattr>.skipped", outcomes["skipped"]);
  return suite;
}

}  // namespace

std::string comparison_junit(const RunComparison& comparison) {
  ptree document;
  document.put("testsuites.<xmlattr>.name", "bench compare");
  for (const auto& part : parts_of(comparison))
    document.add_child("testsuites.testsuite", suite_of(part, comparison.criteria));
  std::ostringstream xml;
  write_xml(xml, document, boost::property_tree::xml_writer_make_settings<std::string>(' ', 1));
  return xml.str();
}

}  // namespace bench
