#pragma once

#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "harness/drivers/device_info.hpp"
#include "harness/results/phase.hpp"
#include "harness/results/result.hpp"
#include "harness/verifying/symptoms.hpp"

// What bench and a worker say to each other: one line of JSON a message, on a socket of their own,
// because drivers print to stdout.
namespace bench {

constexpr int channel_descriptor = 3;
constexpr int references_descriptor = 4;

// Options of a worker.
constexpr std::string_view set_locale_option = "--set-locale";
constexpr std::string_view crowd_option = "--crowd-address-space";

// The name, under LOCPATH, of the decimal-comma locale that we bring along.
constexpr const char* comma_locale_name = "decimal_comma";

// How a case is to be run.
struct Manner {
  bool quick = false;
  bool check_only = false;    // one launch and its check, whatever the case's method
  bool build_only = false;    // only to fill the driver's cache
  bool host_only = false;     // only our own part, with no call to the driver
  bool wide_guards = false;   // to catch a kernel that strays far from its buffers
  bool was_right = false;     // the case has passed on this device before
  std::string extra_options;  // for the compiler
  std::string output_stem;    // where to save outputs; empty for nowhere
  std::string picture_file;   // likewise
};

// For outputs that only another device can vouch for.
struct SecondOpinion {
  std::string stem;  // of that device's outputs; empty if there is none
  std::string note;  // which device, or why none
  bool may_go_without = false;
  bool is_independent = true;  // else agreeing with it proves nothing
  bool is_void = false;        // no reference can judge the answer, not even an `expect` file
};

// What a vendor needs to see about a failure.
struct Evidence {
  std::string source;
  std::string build_log;
  Symptoms symptoms;
  bool has_kernels = false;
  bool repeatable_in_one_launch = true;
};

struct Request {
  std::size_t position = 0;  // of the device among the driver's
  std::string name;
  std::string variant;
  Values sizes;
  Values tuning;
  Values reference_offsets;  // by Array::key, in the file at references_descriptor
  Manner manner;
  Origin origin;
  SecondOpinion second_opinion;
};

namespace event {

// Sent before a phase, and again as it advances. Each restarts the deadline.
struct Entered {
  std::string phase;
};
struct Loaded {
  std::string driver_file;
  std::string loader_file;
};
struct Listed {
  std::vector<PlatformInfo> platforms;
};
// What is known before the driver is called, in case no more comes.
struct Described {
  Result result;
  Evidence evidence;
};
struct Finished {
  Result result;
  Evidence evidence;
  Choices choices;  // of each tuning value
};
// The case's objects are released.
struct Released {};
// An error in the current phase.
struct Failed {
  std::string cause;
  std::string finding;  // empty where the driver reported it
};
// The run cannot go on, through no fault of the driver.
struct Aborted {
  std::string cause;
};

}  // namespace event

using Event = std::variant<event::Entered, event::Loaded, event::Listed, event::Described,
                           event::Finished, event::Released, event::Failed, event::Aborted>;

std::string encode(const Request& request);
std::string encode(const Event& event);

// These throw on a malformed line.
Request decode_request(std::string_view line);
Event decode_event(std::string_view line);

}  // namespace bench
