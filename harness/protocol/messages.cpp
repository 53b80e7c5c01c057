#include "harness/protocol/messages.hpp"

#include <array>

#include "harness/results/json.hpp"
#include "harness/results/json_values.hpp"

namespace bench {

BENCH_JSON_FIELDS(Manner, quick, check_only, build_only, host_only, wide_guards, was_right,
                  extra_options, output_stem, picture_file)
BENCH_JSON_FIELDS(SecondOpinion, stem, note, may_go_without, is_independent, is_void)
BENCH_JSON_FIELDS(Symptoms, mismatches, share_wrong, only_unwritten, stray_write)
BENCH_JSON_FIELDS(Evidence, source, build_log, symptoms, has_kernels, repeatable_in_one_launch)

namespace event {

BENCH_JSON_FIELDS(Entered, phase)
BENCH_JSON_FIELDS(Loaded, driver_file, loader_file)
BENCH_JSON_FIELDS(Listed, platforms)
BENCH_JSON_FIELDS(Described, result, evidence)
BENCH_JSON_FIELDS(Finished, result, evidence, choices)
BENCH_JSON_FIELDS(Failed, cause, finding)
BENCH_JSON_FIELDS(Aborted, cause)
void to_json(Json& /*json*/, const Released& /*event*/) {}
void from_json(const Json& /*json*/, Released& /*event*/) {}

}  // namespace event

BENCH_JSON_FIELDS(Request, position, name, variant, sizes, tuning, reference_offsets, manner,
                  origin, second_opinion)

namespace {

constexpr std::array<std::string_view, std::variant_size_v<Event>> event_names{
    "entered", "loaded", "listed", "described", "finished", "released", "failed", "aborted"};

template <std::size_t Index = 0>
Event event_from(const Json& json) {
  if constexpr (Index == event_names.size()) {
    throw std::invalid_argument("unknown event");
  } else if (json.at("event").get<std::string>() == event_names[Index]) {
    return json.at("body").get<std::variant_alternative_t<Index, Event>>();
  } else {
    return event_from<Index + 1>(json);
  }
}

}  // namespace

std::string encode(const Request& request) {
  return to_text(Json(request));
}

std::string encode(const Event& event) {
  return to_text(Json{{"event", event_names.at(event.index())},
                      {"body", std::visit([](const auto& body) { return Json(body); }, event)}});
}

Request decode_request(std::string_view line) {
  return Json::parse(line).get<Request>();
}

Event decode_event(std::string_view line) {
  return event_from(Json::parse(line));
}

}  // namespace bench
