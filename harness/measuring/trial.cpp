#include "harness/measuring/trial.hpp"

#include <cfenv>

#include <fmt/format.h>

#include "harness/device/program_query.hpp"
#include "harness/device/routine.hpp"
#include "harness/measuring/build_times.hpp"
#include "harness/measuring/fresh_program.hpp"
#include "harness/support/text.hpp"
#include "harness/verifying/comparison.hpp"

namespace bench {
namespace {

constexpr std::size_t most_bytes_checked_twice = 256 << 20;

}  // namespace

Trial::Trial(Session& session, const Case& entry, Request request)
    : session_(session),
      case_(entry),
      request_(std::move(request)),
      result_{.name = entry.name, .variant = entry.variant, .sizes = request_.sizes},
      keeper_(request_.manner.output_stem, request_.manner.picture_file) {}

event::Finished Trial::run() {
  for (DeviceInfo device = session_.info();;) {
    try {
      run_pieces(device);
      add_figures();
    } catch (const WrongResult& wrong) {
      record(wrong);
    } catch (const BuildRefused& refusal) {
      if (job_.unclaimed && !was_right_) {
        result_.fail(Status::skipped, "", "the device does not compile " + job_.unclaimed->name);
        break;
      }
      if (!job_.is_users) throw;  // our own programs are known to be sound
      result_.fail(Status::error, phase::build, fmt::format("in phase build: {}", refusal.what()));
      result_.finding = "kernel-build";
      evidence_.build_log = refusal.log;
    } catch (const Unchecked& reason) {
      result_.leave_unchecked(reason.what());
    } catch (const GroupTooLarge& refusal) {
      if (refusal.limit >= device.max_work_group) throw;
      device.max_work_group = refusal.limit;
      request_.tuning.clear();
      continue;
    }
    break;
  }
  if (execution_) result_.observed = execution_->observed();
  keeper_.save_outputs();
  // A right plain variant looks just like the tuned one.
  if ((result_.status == Status::wrong || case_.variant != "plain") && keeper_.save_picture()) {
    result_.picture =
        "pictures/" + std::filesystem::path(request_.manner.picture_file).filename().string();
  }
  return {result_, evidence_, setup_->choices()};
}

void Trial::record(const WrongResult& wrong) {
  evidence_.symptoms = wrong.symptoms;
  evidence_.build_log = build_log(program_);
  // Where most values are right, or all have been, the feature is there and something else is
  // amiss.
  if (const auto& feature = job_.unclaimed;
      feature && !feature->is_known_to_work && !was_right_ && wrong.symptoms.share_wrong > 0.5) {
    result_.fail(Status::skipped, "",
                 "the device does not claim " + feature->name + ", and gets it wrong");
    return;
  }
  result_.fail(Status::wrong, phase::verify, wrong.what());
  // An output that was never written says nothing of what the case looks for.
  if (job_.is_users || !wrong.symptoms.only_unwritten) result_.finding = case_.finding;
}

Execution& Trial::start_execution() {
  constexpr std::size_t wide_guard_bytes = 32 << 20;
  return execution_.emplace(session_, job_,
                            request_.manner.wide_guards ? wide_guard_bytes : guard_bytes);
}

void Trial::run_pieces(const DeviceInfo& device) {
  timesheet_ = {};
  for (std::size_t piece = 0; piece < job_.pieces; ++piece) {
    session_.uplink().enter(execution_ ? phase::release : phase::prepare);
    execution_.reset();
    describe(device, piece);
    if (!request_.manner.build_only) {
      measure();
      continue;
    }
    build();
    if (job_.has_step<Call>()) start_execution().run();
    return;
  }
}

void Trial::describe(const DeviceInfo& device, std::size_t piece) {
  session_.uplink().enter(phase::prepare);
  std::fesetenv(FE_DFL_ENV);  // whatever the driver has made of it
  job_ = case_.describe(setup_.emplace(device, request_.sizes, request_.tuning, piece));
  if (job_.prepare) job_.prepare(job_);
  if (!request_.manner.build_only) expectations_ = Expectations(job_, request_);
  if (!request_.manner.extra_options.empty())
    job_.program.options += " " + request_.manner.extra_options;
  evidence_ = {.source = job_.program.source, .has_kernels = job_.compiles()};
  result_ = {.name = case_.name,
             .variant = case_.variant,
             .sizes = setup_->settled(request_.sizes),
             .tuning = setup_->tuning(),
             .kernel_hash = job_.program.source.empty()
                                ? ""
                                : fingerprint(job_.program.source + job_.identity),
             .build_options = job_.program.options};
  for (const auto& step : job_.steps) {
    if (const auto* call = std::get_if<Call>(&step))
      result_.library = Routine::library_of(call->routine);
  }
  if (!setup_->refused().empty())
    result_.add_note("tuning not offered, and not used: " + to_text(setup_->refused()));
  session_.uplink().send(event::Described{result_, evidence_});
}

Method Trial::method() const {
  const bool may_time = expectations_.are_complete() || request_.second_opinion.may_go_without;
  return request_.manner.check_only || request_.manner.build_only || !may_time ? Method::check
                                                                               : case_.method;
}

void Trial::measure() {
  if (method() == Method::build && !job_.has_step<Call>()) {
    measure_build_times(session_, job_, start_execution(), result_,
                        job_.is_users ? &keeper_ : nullptr);
    return;
  }
  build_and_check();
  if (method() == Method::check && job_.bytes() <= most_bytes_checked_twice) check_again();
  if (method() == Method::check || method() == Method::build) return;

  session_.uplink().enter(phase::time);
  auto budget = time_budget(request_.manner.quick, session_.info().is_cpu());
  budget.sampling_seconds /= static_cast<double>(job_.pieces);
  timesheet_.add(job_, time_execution(*execution_, budget, result_));
  verify_again("after timing");
  if (program_.get() != nullptr) result_.compiled = query_compiled(session_, program_, job_);
}

std::string Trial::build() {
  if (job_.program.source.empty()) return {};
  session_.uplink().enter(phase::build);
  // A cached binary would hide what the compiler does in an unusual environment.
  const FreshProgram fresh(job_);
  const bool ordinary = case_.environment == Environment::ordinary;
  program_ = session_.build(ordinary ? job_.program : fresh.program);
  auto suffix = ordinary ? "" : fresh.suffix;
  if (job_.check_signature) job_.check_signature(query_signature(program_, job_, suffix));
  return suffix;
}

void Trial::build_and_check() {
  auto& uplink = session_.uplink();
  const auto suffix = build();
  auto& execution = start_execution();
  execution.poison_outputs();
  const bool library = job_.has_step<Call>();
  uplink.enter(library ? phase::build : phase::launch);
  execution.use(program_, suffix);
  const double seconds = execution.run().host;
  if (library)
    result_.metrics.push_back(
        {case_.method == Method::build ? "cold" : "first-call", "ms", {{seconds * 1e3}}});
  uplink.enter(phase::verify);
  execution.verify(&keeper_);
  was_right_ = true;
}

// With the other poison, as a timed case's last sample has.
void Trial::check_again() {
  session_.uplink().enter(phase::launch);
  execution_->poison_outputs();
  execution_->run();
  verify_again("in a second launch");
}

void Trial::verify_again(std::string_view when) {
  session_.uplink().enter(phase::verify);
  try {
    execution_->verify(&keeper_);
  } catch (const WrongResult& wrong) {
    evidence_.repeatable_in_one_launch = false;
    throw WrongResult(fmt::format("right at first, but {}: {}", when, wrong.what()),
                      wrong.symptoms);
  }
}

void Trial::add_figures() {
  const auto& opinion = request_.second_opinion;
  if (!expectations_.are_complete()) {
    if (!opinion.may_go_without) throw Unchecked(opinion.note);
    result_.status = Status::unverified;
  }
  if (!opinion.is_independent) result_.status = Status::unverified;
  result_.add_note(opinion.note);
  if (method() == Method::check || method() == Method::build) return;
  const auto figures = timesheet_.metrics(case_);
  result_.metrics.insert(result_.metrics.begin(), figures.begin(), figures.end());

  result_.flops = case_.flops;
  result_.intensity = case_.flops * job_.work / static_cast<double>(job_.bytes());
  result_.add_note(job_.note);
  if (job_.host_preparation_seconds > 0) {
    result_.add_note(
        fmt::format("host preparation {:.3g} ms", job_.host_preparation_seconds * 1e3));
  }
}

}  // namespace bench
