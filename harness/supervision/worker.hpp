#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "harness/protocol/line_socket.hpp"
#include "harness/protocol/messages.hpp"
#include "harness/supervision/child_process.hpp"
#include "harness/supervision/worker_failure.hpp"
#include "harness/supervision/workshop.hpp"

namespace bench {

// bench's end of one worker process, which sees one driver. Calls that wait throw WorkerFailure,
// or Interrupted.
class Worker {
 public:
  Worker(Workshop& workshop, const WorkerSpec& spec);

  void send(const Request& request) { channel_.send(encode(request)); }
  void kill() const { process_->kill_group(); }

  // The next event, other than a phase's announcement.
  Event next_event();

  template <class Expected>
  Expected await() {
    auto event = next_event();
    if (auto* expected = std::get_if<Expected>(&event)) return std::move(*expected);
    fail(Status::error, "the worker's messages came out of order");
  }

  // A whole case, up to the release of its objects.
  Result perform(const Request& request);

  // Called with each phase as it is entered.
  std::function<void(const std::string&)> on_phase;

  // Whether it or bench has been stopped since the last call, which spoils any timing.
  bool take_pause() { return std::exchange(paused_, false); }

  // What the driver has printed since the last call; of a flood, only the end.
  std::string take_output();

 private:
  [[noreturn]] void fail(Status status, const std::string& cause, const std::string& finding = {});
  Event parse(const std::string& line);
  std::string next_line();
  bool receive(int wait_ms);
  bool collect_output();  // false at the end of the pipe

  double timeout_seconds_;
  std::filesystem::path scratch_;
  std::size_t memory_kills_;  // on this machine, when the worker began
  bool paused_ = false;
  LineSocket channel_;
  bool channel_open_ = true;
  Descriptor output_pipe_;
  std::string output_;
  std::string phase_{phase::start};
  std::optional<ChildProcess> process_;
};

}  // namespace bench
