#include "harness/verifying/output_keeper.hpp"

namespace bench {

std::string output_file(const std::string& stem, const Buffer& output) {
  return stem + "." + output.name + ".npy";
}

void OutputKeeper::take(const Buffer& output, std::size_t offset,
                        std::span<const std::byte> values) {
  const auto& array = output.values;
  const auto& shape = output.whole_shape.empty() ? array.shape : output.whole_shape;
  offset += output.first * array.element_size();
  if (!output_stem_.empty()) {
    const auto file =
        files_.try_emplace(output.name, output_file(output_stem_, output), array.element, shape);
    file.first->second.write(offset, values);
  }
  if (!output.is_picture || picture_file_.empty()) return;
  if (!picture_) picture_.emplace(shape);
  picture_->take(array.element, offset / array.element_size(), values);
}

void OutputKeeper::mark_wrong(const Buffer& output, std::size_t index) {
  if (output.is_picture && picture_) picture_->mark_wrong(output.first + index);
}

void OutputKeeper::save_outputs() {
  for (auto& [name, file] : files_) {
    if (file.is_whole()) file.commit();
  }
}

bool OutputKeeper::save_picture() const {
  if (!picture_) return false;
  const auto folder = std::filesystem::path(picture_file_).parent_path();
  create_subfolder(folder.parent_path(), folder.filename());
  picture_->save(picture_file_);
  return true;
}

}  // namespace bench
