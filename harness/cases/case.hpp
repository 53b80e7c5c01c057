#pragma once

#include <array>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "harness/cases/job.hpp"
#include "harness/cases/setup.hpp"

namespace bench {

enum class Preset { quick, standard, full };

// Cases are listed in this order.
enum class Section {
  numerics,
  user,
  memory,
  peaks,
  compute,
  library,
  transfer,
  latency,
  curve,
  build
};

enum class Method {
  check,       // run once and compare
  throughput,  // check, time, check
  latency,     // the same, but as microseconds for each unit of work
  time,        // the same, but as milliseconds for one repetition
  build,       // time the compiler
};

// The kind of worker that a case needs.
enum class Environment {
  ordinary,
  comma_locale,   // has called setlocale with a decimal comma; private build cache
  private_cache,  // builds go to a cache of this run's own
};

constexpr std::size_t tier_count = 4;

// A size that --set can change.
struct Parameter {
  std::string key;
  // The default in each tier: a quick and a default run on a CPU, a default run on a small GPU and
  // on a large one. A GPU's quick run is one tier lower.
  std::array<std::size_t, tier_count> tiers;
  std::size_t limit;
  std::size_t least = 1;  // below it, the answer would not depend on the work
};

enum class Resource { none, fp16, fp32, fp64, int32, memory, local_memory, link };

// What bounds a case: each unit of its work takes `cost` operations or bytes of a resource.
struct Bound {
  Resource resource = Resource::none;
  double cost = 1;
  bool measures_it = false;  // its figure stands for the limit where the attributes give none
};

// A curve: the case runs once for each value of one size.
struct Sweep {
  std::string key;
  std::size_t first = 0;
  std::size_t factor = 2;  // from one value to the next, up to the size's default
};

// The files that repeat a user's work on another machine, by name.
struct Bundle {
  static constexpr const char* description_name = "case.toml";
  // Takes what is private out of a name or an option.
  using Cleaner = std::function<std::string(const std::string&)>;

  std::string description;
  std::map<std::string, std::string> sources;
  std::map<std::string, Array> arrays;
};

struct Case {
  std::string name;
  std::string variant;
  std::string summary;
  Section section = Section::compute;
  Method method = Method::throughput;
  Preset preset = Preset::quick;  // the first preset that runs it
  Environment environment = Environment::ordinary;
  std::string unit;  // of throughput: 10^9 of the job's work a second
  Bound bound;
  double flops = 0;       // in single precision, for each unit of work; they place it on a roofline
  std::string yardstick;  // the name of the one that does the same work on the host
  // What a device lacks to run it, or nothing.
  std::function<std::string(const DeviceInfo&)> unsupported;
  // Why its answer cannot be judged on a device that could run it, or nothing.
  std::function<std::string(const DeviceInfo&)> cannot_judge;
  // So simple that a device which fails it can run nothing.
  bool is_control = false;
  std::string finding = "wrong-result";  // what a wrong answer amounts to
  std::vector<Parameter> parameters;
  Sweep sweep;
  Origin origin;  // empty for a case of our own
  // Must be quick: it also serves to plan the run. The Setup outlives the job.
  std::function<Job(Setup&)> describe;
  // Of a user's kernel. `answers` is the stem of a second opinion's outputs, or empty.
  std::function<Bundle(const std::string& answers, const Bundle::Cleaner&)> bundle;

  // A copy with another variant's name and job.
  Case as(std::string other_variant, std::function<Job(Setup&)> other_describe) const;
};

// For Case::unsupported.
std::string without_fp64(const DeviceInfo& device);

// "mandelbrot/f32 tuned".
std::string case_label(const std::string& name, const std::string& variant);

// The case build/WORKLOAD, which times the compiler on `model` and checks it at the given sizes.
Case build_case(const std::string& workload, const Case& model, Values sizes);

// A file under kernels/ adds its cases by defining one of these.
struct Workload {
  explicit Workload(std::vector<Case> (*declare)());
  // Cases that exist only when the user gives `option`. `make` throws a UsageError for a bad file.
  enum class Input { data, code };
  Workload(const std::string& option, Input input, std::vector<Case> (*make)(const Origin&));
};

// Adds the cases of a user's work, once, in place of any of our own that have their names.
// Pointers to cases do not survive it.
void add_users_cases(const Origin& origin);

// Whether that work is a program, which only the command line may name.
bool brings_code(const Origin& origin);

// Every case, by section.
const std::vector<Case>& all_cases();

// Null when there is none.
const Case* find_case(const std::string& name, const std::string& variant);

}  // namespace bench
