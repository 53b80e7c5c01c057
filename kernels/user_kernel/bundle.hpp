#pragma once

#include "harness/cases/case.hpp"
#include "kernels/user_kernel/sources.hpp"

namespace bench::user {

// For Case::bundle. Its files lie in one folder, and name no other.
Bundle bundle_of(const Description& description, const std::vector<SourceFile>& sources,
                 const std::string& answers, const Bundle::Cleaner& clean);

}  // namespace bench::user
