#include "harness/supervision/device_runner.hpp"

#include "harness/supervision/workarounds.hpp"

namespace bench {

Result check_once(Workshop& workshop, const WorkerSpec& spec, const Device& device,
                  const PlannedCase& planned, Manner manner) {
  Patience patience;
  manner.check_only = true;
  return DeviceRunner(workshop, patience, spec, device).run(planned, manner);
}

DeviceRunner::DeviceRunner(Workshop& workshop, Patience& patience, WorkerSpec spec, Device device,
                           Listener listener)
    : workshop_(workshop),
      patience_(patience),
      spec_(std::move(spec)),
      device_(std::move(device)),
      listener_(std::move(listener)) {}

void DeviceRunner::adopt(std::unique_ptr<Worker> worker) {
  worker_ = std::move(worker);
  if (worker_) worker_->on_phase = [this](const std::string& phase) { enter(phase); };
}

Result DeviceRunner::run(const PlannedCase& planned, const Manner& manner) {
  constexpr int most_attempts = 3;
  auto result = attempt(planned, manner);
  // No deadline is sat out again for an experiment.
  const bool went_wrong = !result.finding.empty() && result.status != Status::skipped &&
                          result.status != Status::timeout;
  if (was_tried_ && went_wrong && finds_workaround(planned, manner))
    result = attempt(planned, manner);
  for (int count = 1; was_paused_ && !result.metrics.empty(); ++count) {
    if (count == most_attempts) {
      result.add_note("the job was suspended while this was timed");
      break;
    }
    if (release()) break;  // the next case will meet that failure too
    result = attempt(planned, manner);
  }
  return result;
}

bool DeviceRunner::finds_workaround(const PlannedCase& planned, const Manner& manner) {
  const Manner quiet{.build_only = manner.build_only, .extra_options = manner.extra_options};
  return !manner.host_only &&
         work_around(workshop_, spec_for(*planned.entry), [&](const WorkerSpec& spec) {
           return check_once(workshop_, spec, device_, planned, quiet).finding.empty();
         });
}

bool DeviceRunner::crashes_without_driver(const PlannedCase& planned) {
  return check_once(workshop_, spec_, device_, planned, {.host_only = true}).phase ==
         phase::prepare;
}

WorkerSpec DeviceRunner::spec_for(const Case& entry) const {
  auto spec = spec_;
  if (entry.environment != Environment::ordinary) spec.environment = entry.environment;
  return spec;
}

Result DeviceRunner::attempt(const PlannedCase& planned, const Manner& manner) {
  evidence_.reset();
  was_tried_ = was_paused_ = false;
  const Case& entry = *planned.entry;
  Result result{.name = entry.name, .variant = entry.variant, .sizes = planned.sizes};
  if (!planned.skip_reason.empty()) {
    result.leave_unchecked(planned.skip_reason);
    if (planned.lacks_feature) result.finding.clear();
    return attributed(result);
  }
  Setup setup(device_.info, planned.sizes, planned.tuning);
  const Job job = entry.describe(setup);
  if (const auto refusal = patience_.refusal(device_.index, job.compiles())) {
    refusal->record_in(result);
    return attributed(result);
  }

  was_tried_ = true;
  begin("reference");
  phase_seconds_.clear();
  const Request request{.position = device_.position,
                        .name = entry.name,
                        .variant = entry.variant,
                        .sizes = planned.sizes,
                        .tuning = planned.tuning,
                        .reference_offsets = workshop_.references().provide(job),
                        .manner = manner,
                        .origin = entry.origin,
                        .second_opinion = planned.second_opinion};
  try {
    ensure_worker(spec_for(entry));
    worker_->take_pause();
    converse(request, result);
    was_paused_ = worker_->take_pause();
  } catch (WorkerFailure& failure) {
    // Our own code makes inputs and expected outputs in these phases.
    const bool may_be_ours = failure.phase == phase::prepare || failure.phase == phase::upload ||
                             failure.phase == phase::verify;
    if (failure.status == Status::crashed && failure.finding.empty() && may_be_ours &&
        !manner.host_only && crashes_without_driver(planned)) {
      failure.cause += "; it does so with no call to the driver too";
      failure.finding = "bench-bug";
    }
    failure.record_in(result);
    patience_.failed(device_.index, failure);
  }
  begin(std::string(phase::release));
  // After a wrong answer, too, the driver's state cannot be trusted.
  if ((passed(result.status) || result.status == Status::skipped) && !release_fails_) {
    unreleased_case_ = case_label(entry.name, entry.variant);
  } else {
    dismiss_worker();
  }
  result.seconds = phase_seconds_;
  const auto is_in_use = [&](const auto& value) {
    return std::ranges::count(result.tuning, value) > 0;
  };
  if (std::ranges::any_of(planned.tuning, is_in_use)) result.tuning_source = planned.tuning_source;
  return attributed(result);
}

std::optional<Result> DeviceRunner::release() {
  const auto label = std::exchange(unreleased_case_, {});
  if (label.empty()) return std::nullopt;
  try {
    worker_->await<event::Released>();
    listener_.on_output(worker_->take_output());
    return std::nullopt;
  } catch (WorkerFailure& failure) {
    release_fails_ = true;
    dismiss_worker();
    failure.cause += " (after right results in " + label + ")";
    Result result;
    failure.record_in(result);
    return attributed(result);
  }
}

void DeviceRunner::dismiss_worker() {
  if (!worker_) return;
  const auto output = worker_->take_output();
  worker_.reset();
  listener_.on_output(output);
}

void DeviceRunner::ensure_worker(const WorkerSpec& spec) {
  if (worker_ && spec.environment == environment_) return;
  begin(std::string(phase::start));
  // A GPU driver is slow to die. That overlaps with loading, but ends before the new context.
  const auto dying = std::move(worker_);
  if (dying) dying->kill();
  environment_ = spec.environment;
  adopt(std::make_unique<Worker>(workshop_, spec));
  worker_->await<event::Loaded>();
  std::vector<DeviceInfo> devices;
  for (const auto& platform : worker_->await<event::Listed>().platforms) {
    devices.insert(devices.end(), platform.devices.begin(), platform.devices.end());
  }
  const auto position = device_.position;
  if (position >= devices.size() || devices[position].name != device_.info.name ||
      devices[position].uuid != device_.info.uuid) {
    throw WorkerFailure{Status::error, std::string(phase::list),
                        "the driver no longer lists this device"};
  }
}

void DeviceRunner::converse(const Request& request, Result& result) {
  worker_->send(request);
  for (;;) {
    auto event = worker_->next_event();
    if (auto* described = std::get_if<event::Described>(&event)) {
      result = described->result;
      evidence_ = described->evidence;
    }
    if (auto* finished = std::get_if<event::Finished>(&event)) {
      result = finished->result;
      evidence_ = finished->evidence;
      choices_ = finished->choices;
      patience_.passed(device_.index, phase_);
      return;
    }
  }
}

void DeviceRunner::enter(const std::string& phase) {
  if (phase != phase_) patience_.passed(device_.index, phase_);
  begin(phase);
}

void DeviceRunner::begin(const std::string& phase) {
  phase_seconds_[std::exchange(phase_, phase)] += in_phase_.seconds();
  in_phase_.restart();
  listener_.on_phase(phase);
}

Result DeviceRunner::attributed(Result result) const {
  result.driver = device_.driver;
  result.device = device_.index;
  return result;
}

}  // namespace bench
