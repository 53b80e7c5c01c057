#pragma once

#include <deque>
#include <map>
#include <stdexcept>
#include <string>

#include <boost/compute/kernel.hpp>

#include "harness/cases/job.hpp"
#include "harness/device/session.hpp"
#include "harness/device/storage.hpp"
#include "harness/device/timing.hpp"
#include "harness/verifying/output_keeper.hpp"
#include "harness/verifying/poison.hpp"

namespace bench {

// A launch was refused because this kernel's work-group limit is below the device's.
struct GroupTooLarge : std::runtime_error {
  explicit GroupTooLarge(std::size_t kernel_limit);
  std::size_t limit;
};

// A job made real on a device: its buffers filled, ready to run and to be checked.
class Execution {
 public:
  Execution(Session& session, const Job& job, std::size_t guard_size = guard_bytes);

  // Creates the job's kernels, whose names in `program` end in `suffix`.
  void use(const compute::program& program, const std::string& suffix);

  void poison_outputs();  // with each poison in turn

  // Runs the job's steps back to back and waits for them.
  Timing run(std::size_t repetitions = 1);

  // Throws WrongResult unless every output and guard is right.
  void verify(OutputKeeper* keeper = nullptr);

  const Observations& observed() const { return observed_; }

  Session& session() const { return session_; }
  const Job& job() const { return job_; }

  bool can_repeat() const { return job_.before_each.empty() && !job_.has_step<Map>(); }
  bool stays_on_device() const;
  bool writes_to_host() const;
  // Events mean little where the host takes part, and cover only a library's last kernel.
  bool suits_events() const { return stays_on_device() && !job_.has_step<Call>(); }

 private:
  void enqueue(const Step& step, cl_event* event);
  void enqueue(const Launch& launch, cl_event* event);
  void enqueue(const Copy& copy, cl_event* event);
  void enqueue(const Map& map, cl_event* event);
  void enqueue(const Call& call, cl_event* event);
  void finish();
  void check_guards();
  void check_inputs();

  Session& session_;
  const Job& job_;
  std::deque<Storage> storage_;
  std::map<const Launch*, compute::kernel> kernels_;
  std::map<const Call*, std::function<void()>> routines_;
  std::size_t queues_ = 1;
  Observations observed_;
  std::size_t poisonings_ = 0;
  std::byte poison_ = poisons.front();
};

}  // namespace bench
