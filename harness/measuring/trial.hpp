#pragma once

#include "harness/cases/case.hpp"
#include "harness/device/execution.hpp"
#include "harness/measuring/expectations.hpp"
#include "harness/measuring/throughput.hpp"
#include "harness/verifying/comparison.hpp"

namespace bench {

// One case on one device, inside a worker: prepare, build, verify, time, verify.
// The driver's objects live until the Trial is destroyed, so the result can be sent first.
class Trial {
 public:
  Trial(Session& session, const Case& entry, Request request);

  // A wrong answer is a result. A driver's error is thrown.
  event::Finished run();

 private:
  void run_pieces(const DeviceInfo& device);
  void describe(const DeviceInfo& device, std::size_t piece);
  Method method() const;
  void measure();
  std::string build();  // returns the suffix of its kernels' names
  void build_and_check();
  void check_again();
  void verify_again(std::string_view when);
  void add_figures();
  void record(const WrongResult& wrong);
  Execution& start_execution();

  Session& session_;
  const Case& case_;
  Request request_;
  Result result_;
  Evidence evidence_;
  OutputKeeper keeper_;
  Timesheet timesheet_;
  compute::program program_;
  std::optional<Setup> setup_;
  Expectations expectations_;
  Job job_;
  std::optional<Execution> execution_;
  bool was_right_ = request_.manner.was_right;
};

}  // namespace bench
