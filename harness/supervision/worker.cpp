#include "harness/supervision/worker.hpp"

#include <array>

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>

#include <fmt/format.h>

#include "harness/machine/memory_budget.hpp"
#include "harness/supervision/deadline.hpp"
#include "harness/supervision/outside_causes.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/interrupt.hpp"
#include "harness/support/stopwatch.hpp"
#include "harness/support/text.hpp"

namespace bench {
namespace {

constexpr std::size_t output_limit = 1 << 18;
constexpr int poll_ms = 50;

std::vector<std::string> arguments_for(const WorkerSpec& spec) {
  std::vector<std::string> arguments;
  if (spec.environment == Environment::comma_locale) arguments.emplace_back(set_locale_option);
  if (spec.crowded_address_space) arguments.emplace_back(crowd_option);
  arguments.insert(arguments.end(), spec.libraries.begin(), spec.libraries.end());
  return arguments;
}

// A driver's last line seldom says why; those before it do.
std::string last_words(const std::string& output) {
  constexpr std::size_t most_lines = 6;
  constexpr std::size_t longest_line = 300;
  auto lines = split(trimmed(output), "\n");
  lines.erase(lines.begin(), lines.end() - std::min<std::ptrdiff_t>(most_lines, std::ssize(lines)));
  for (auto& line : lines) line = one_line(line).substr(0, longest_line);
  return lines.empty() ? "" : fmt::format("; its last output: {}", fmt::join(lines, " | "));
}

}  // namespace

Worker::Worker(Workshop& workshop, const WorkerSpec& spec)
    : timeout_seconds_(spec.timeout_seconds.value_or(workshop.timeout_seconds())),
      scratch_(workshop.scratch()),
      memory_kills_(out_of_memory_kills()) {
  std::array<int, 2> sockets{};
  std::array<int, 2> pipe{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()) != 0 ||
      pipe2(pipe.data(), O_CLOEXEC) != 0) {
    throw_errno("cannot start a worker");
  }
  channel_ = LineSocket(Descriptor(sockets[0]));
  output_pipe_ = Descriptor(pipe[0]);
  fcntl(output_pipe_.get(), F_SETFL, O_NONBLOCK);
  const Descriptor channel(sockets[1]);
  const Descriptor output(pipe[1]);
  const Descriptor input(open("/dev/null", O_RDONLY | O_CLOEXEC));

  std::vector<int> descriptors{input.get(), output.get(), output.get(), 0, 0};
  descriptors.at(channel_descriptor) = channel.get();
  descriptors.at(references_descriptor) = workshop.references().descriptor();
  process_.emplace(workshop.program(), arguments_for(spec), workshop.variables_for(spec),
                   descriptors);
}

Event Worker::next_event() {
  for (;;) {
    auto event = parse(next_line());
    if (const auto* failed = std::get_if<event::Failed>(&event))
      fail(Status::error, failed->cause, failed->finding);
    if (const auto* aborted = std::get_if<event::Aborted>(&event)) throw UsageError(aborted->cause);
    const auto* entered = std::get_if<event::Entered>(&event);
    if (entered == nullptr) return event;
    phase_ = entered->phase;
    if (on_phase) on_phase(phase_);
  }
}

Result Worker::perform(const Request& request) {
  send(request);
  await<event::Described>();
  auto result = await<event::Finished>().result;
  await<event::Released>();
  return result;
}

std::string Worker::take_output() {
  collect_output();
  return std::exchange(output_, {});
}

void Worker::fail(Status status, const std::string& cause, const std::string& finding) {
  WorkerFailure failure{status, phase_, cause, finding};
  collect_output();
  look_beyond_the_driver(failure, output_, scratch_);
  throw WorkerFailure(failure);
}

Event Worker::parse(const std::string& line) {
  try {
    return decode_event(line);
  } catch (const std::exception&) {
    fail(Status::error, "the worker sent a damaged message");
  }
}

std::string Worker::next_line() {
  for (Deadline deadline(timeout_seconds_);;) {
    throw_if_interrupted();
    if (auto line = channel_.take_line()) return std::move(*line);
    // Both are sampled before reading, so that whatever was sent until now is read first.
    const auto ending = process_->ending();
    const bool late = phase_ != phase::prepare && deadline.has_passed();
    const Stopwatch turn;
    const bool received = receive(ending || late ? 0 : poll_ms);
    paused_ |= !deadline.count(turn.seconds(), process_->is_stopped());
    if (received) continue;
    if (ending) {
      throw_if_interrupted();  // a batch system signals all of a job's processes at once
      const auto [words, finding] = cause_of_death(*ending, memory_kills_);
      fail(Status::crashed, words + last_words(output_), finding);
    }
    if (late) {
      fail(Status::timeout,
           fmt::format("no answer within {:g} s; raise --timeout if it is only slow",
                       timeout_seconds_));
    }
    if (deadline.is_abandoned())
      fail(Status::timeout, "the worker alone was stopped by a signal, and never continued",
           "killed");
  }
}

bool Worker::receive(int wait_ms) {
  std::array<pollfd, 2> watched{
      {{channel_open_ ? channel_.descriptor() : -1, POLLIN, 0}, {output_pipe_.get(), POLLIN, 0}}};
  // A closed channel means that the process is about to end.
  poll(watched.data(), watched.size(), channel_open_ ? wait_ms : std::min(wait_ms, 1));
  if (watched[1].revents != 0 && !collect_output()) output_pipe_ = Descriptor();
  if (watched[0].revents == 0) return false;
  channel_open_ = channel_.receive();
  return channel_open_;
}

bool Worker::collect_output() {
  std::array<char, 65536> block;
  const auto size = read(output_pipe_.get(), block.data(), block.size());
  if (size > 0) output_.append(block.data(), size);
  if (output_.size() > output_limit) output_.erase(0, output_.size() - output_limit / 2);
  return size != 0;
}

}  // namespace bench
