#include <boost/compute/algorithm/reduce.hpp>
#include <boost/compute/algorithm/sort.hpp>
#include <boost/compute/algorithm/transform.hpp>
#include <boost/compute/functional/operator.hpp>
#include <boost/compute/iterator/buffer_iterator.hpp>
#include <boost/version.hpp>

#include "harness/device/routine.hpp"

namespace bench {
namespace {

namespace compute = boost::compute;

template <class T>
auto begin_of(const compute::buffer& buffer) {
  return compute::make_buffer_iterator<T>(buffer, 0);
}

template <class T>
auto end_of(const compute::buffer& buffer) {
  return compute::make_buffer_iterator<T>(buffer, buffer.size() / sizeof(T));
}

Routine::Bound transform(Routine::Operands operands) {
  return [operands = std::move(operands)]() mutable {
    const auto& buffers = operands.buffers;
    compute::transform(begin_of<float>(buffers[0]), end_of<float>(buffers[0]),
                       begin_of<float>(buffers[1]), begin_of<float>(buffers[2]),
                       compute::plus<float>(), operands.queue);
  };
}

Routine::Bound reduce(Routine::Operands operands) {
  return [operands = std::move(operands)]() mutable {
    const auto& buffers = operands.buffers;
    compute::reduce(begin_of<cl_uint>(buffers[0]), end_of<cl_uint>(buffers[0]),
                    begin_of<cl_uint>(buffers[1]), operands.queue);
  };
}

Routine::Bound sort(Routine::Operands operands) {
  return [operands = std::move(operands)]() mutable {
    compute::sort(begin_of<cl_uint>(operands.buffers[0]), end_of<cl_uint>(operands.buffers[0]),
                  operands.queue);
  };
}

std::string library() {
  return "Boost " + std::to_string(BOOST_VERSION / 100000) + "." +
         std::to_string(BOOST_VERSION / 100 % 1000);
}

const std::array routines{Routine("transform", library(), transform),
                          Routine("reduce", library(), reduce), Routine("sort", library(), sort)};

}  // namespace
}  // namespace bench
