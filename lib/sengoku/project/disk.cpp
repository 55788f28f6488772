#include "sengoku/project/disk.hpp"

#include <sys/stat.h>

#include "sengoku/project/files.hpp"
#include "sengoku/project/output.hpp"

namespace sengoku {

Source Disk::read(const std::string& file) {
  count_as_input(file);
  return read_file(file);
}

void Disk::count_as_input(const std::string& file) {
  struct stat status {};
  if (stat(file.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return;
  const std::scoped_lock lock(inputs_mutex_);
  inputs_.emplace(status.st_dev, status.st_ino);
}

void Disk::refuse_input(const std::string& file) {
  struct stat status {};
  if (stat(file.c_str(), &status) != 0) return;
  const std::scoped_lock lock(inputs_mutex_);
  if (inputs_.contains({status.st_dev, status.st_ino}))
    throw Error(file, "this is one of the inputs, so it was not written over",
                "choose another name for the output");
}

void Disk::write(Output /*kind*/, const std::string& file, std::string_view text) {
  refuse_input(file);
  write_file(file, text);
}

}  // namespace sengoku
