#pragma once

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "harness/cases/array.hpp"
#include "harness/cases/observations.hpp"
#include "harness/cases/setup.hpp"
#include "harness/cases/tolerance.hpp"

// What a case asks of a device, as plain data. No OpenCL is needed to describe it.
namespace bench {

enum class Place {
  device,
  image,  // an input on the device, of uint32 and shaped {rows, columns, 4}
  pageable,
  pinned,
};

// Thrown in a worker to skip a case, when only the attempt shows that it cannot be checked there.
struct Unchecked : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Something that a job uses although the device does not claim it.
struct UnclaimedFeature {
  std::string name;
  bool is_known_to_work = false;  // on this hardware
};

struct Mismatch {
  std::size_t index;
  double found;
  std::string found_text;  // exact, which a double is not for 64-bit integers
  std::string expected_text;
  bool unwritten;
  bool leads = false;  // the first of its output, which sets the scene for the others
};

struct Buffer {
  std::string name;
  Array values;  // what an input holds, or what an output must hold afterwards
  bool is_output = false;
  Place place = Place::device;
  // Whether a value will do although its bits are not those expected. Without it, none will.
  std::function<bool(std::size_t index, long double found, long double expected)> accepts;
  // Words for a wrong element, where its index and values are not enough.
  std::function<std::string(const Mismatch&)> explain;
  // Notes what a small output shows about the device, whether it is right or not.
  std::function<void(std::span<const std::byte> found, Observations&)> observe;
  // Only another device can tell what it must hold; `values` gives just its type and shape.
  bool needs_second_opinion = false;
  std::optional<Tolerance> tolerance;  // what `accepts` applies, where a user may choose it
  bool is_picture = false;             // two-dimensional, and worth a look in a report
  // In a job of several pieces: the whole output's shape, and where this part of it begins.
  Shape whole_shape;
  std::size_t first = 0;
};

struct BufferId {
  std::size_t index;
};

// A kernel argument: a buffer of the job, a scalar of exactly the kernel's type, or local memory.
struct Argument {
  Argument() = default;
  Argument(BufferId id) : buffer(id) {}
  template <class T>
    requires std::is_arithmetic_v<T>
  Argument(T value) : scalar(reinterpret_cast<const char*>(&value), sizeof value) {}

  std::optional<BufferId> buffer;
  std::string scalar;
  std::size_t local_bytes = 0;
};

// What a driver tells of a built kernel's parameters.
struct Signature {
  enum Space { unknown, value, global, read_only, local };
  struct Parameter {
    Space space = unknown;
    std::string type;
    std::string name;
  };
  std::vector<std::string> kernels;                  // all in the program
  std::optional<std::vector<Parameter>> parameters;  // none if there is no such kernel
};

// Useful work in one repetition, in a unit of 10^9 a second.
struct Rate {
  std::string unit;
  double work;
};

struct Launch {
  std::string kernel;
  std::vector<Argument> arguments;
  Shape global;
  Shape local;  // empty: the driver chooses
};

// A transfer or a device copy, by where the two buffers live. Queue 1 runs beside queue 0.
struct Copy {
  BufferId from;
  BufferId to;
  std::size_t queue = 0;
};

// Maps a device buffer for reading. The check then reads it through the mapping.
struct Map {
  BufferId buffer;
};

// A call into a library, through the Routine of that name. Its first run compiles.
struct Call {
  std::string routine;
  std::vector<BufferId> buffers;
  Values values;
};

using Step = std::variant<Launch, Copy, Map, Call>;

struct Program {
  std::string source;
  std::string options;
  std::string folder;  // where the compiler is to run, if that matters

  // Appends embedded files, named by their paths below kernels/.
  void add_files(std::initializer_list<std::string_view> files);
  void define(std::string_view name, std::string_view value);
  void define(std::string_view name, std::size_t value);
};

struct Job {
  Program program;
  std::vector<Buffer> buffers;
  std::vector<Step> before_each;  // run before every repetition of `steps`, and not timed
  std::vector<Step> steps;

  std::vector<Step> before_check;  // run before each check, to show what `steps` cannot; not timed
  bool waits_for_each = false;     // repetitions are not queued back to back
  std::optional<UnclaimedFeature> unclaimed;

  // Its kernel may be at fault, so its inputs are guarded and read back too.
  bool is_users = false;

  // Useful work in one repetition: bytes, iterations, adds.
  double work = 0;
  // Replaces `work` where the amount depends on the answer. It is given the first buffer's
  // reference.
  std::function<double(std::span<const std::byte>)> work_in_reference;

  std::vector<Rate> rates;  // beside the figure of Method::time
  // A job too large for memory is described once for each Setup::piece(), and timed as one.
  std::size_t pieces = 1;
  // What else than its source decides whether two results can be compared.
  std::string identity;
  // Throws a UsageError if the arguments do not fit the kernel that the job launches.
  std::function<void(const Signature&)> check_signature;
  // Completes a job whose program depends on costly data. Only the worker calls it.
  std::function<void(Job&)> prepare;
  // Host time that `prepare` spent on the kernel's behalf; it is reported beside the figure.
  double host_preparation_seconds = 0;

  // A caveat that is shown beside the figure.
  std::string note;

  BufferId input(std::string name, Array values, Place place = Place::device);
  BufferId output(std::string name, Array expected, Place place = Place::device);

  std::size_t bytes() const;  // of all its buffers
  bool is_guarded(const Buffer& buffer) const { return buffer.is_output || is_users; }
  void for_each_launch(const std::function<void(const Launch&)>& visit) const;
  template <class Kind>
  bool has_step() const {
    return std::ranges::any_of(steps,
                               [](const Step& step) { return std::holds_alternative<Kind>(step); });
  }
  bool compiles() const {
    return !program.source.empty() || prepare != nullptr || has_step<Call>();
  }
};

}  // namespace bench
