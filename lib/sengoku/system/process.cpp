#include "sengoku/system/process.hpp"

#include <fmt/format.h>
#include <uv.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <fstream>

#ifdef __linux__
#include <sys/resource.h>
#endif

#include "sengoku/base/finding.hpp"
#include "sengoku/base/names.hpp"

namespace sengoku {
namespace {

namespace fs = std::filesystem;

class PrivateFolder {
public:
  PrivateFolder() {
    const std::string pattern = (fs::temp_directory_path() / "sengoku-XXXXXX").string();
    uv_fs_t request;
    const int status = uv_fs_mkdtemp(nullptr, &request, pattern.c_str(), nullptr);
    if (status == 0) path = request.path;
    uv_fs_req_cleanup(&request);
    if (status != 0) throw Error(pattern, fmt::format("cannot make this folder: {}", uv_strerror(status)));
  }
  PrivateFolder(const PrivateFolder&) = delete;
  ~PrivateFolder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }

  fs::path path;
};

/// One process and its output, until both are over or its time is.
class Child {
public:
  explicit Child(ProcessLimits limits) : limits_(limits) {
    if (const int status = uv_loop_init(&loop_); status != 0) throw Error("", uv_strerror(status));
    loop_.data = this;
  }
  Child(const Child&) = delete;
  ~Child() {
    uv_walk(
        &loop_, [](uv_handle_t* handle, void*) { uv_close(handle, nullptr); }, nullptr);
    uv_run(&loop_, UV_RUN_DEFAULT);
    uv_loop_close(&loop_);
  }

  ProcessRun run(std::string program, std::string file) {
    std::array<char*, 3> arguments{program.data(), file.data(), nullptr};
    std::array<uv_stdio_container_t, 3> streams{};
    for (std::size_t i = 0; i < pipes_.size(); ++i) {
      uv_pipe_init(&loop_, &pipes_[i], 0);
      pipes_[i].data = &texts_[i];
      streams[i + 1].flags = static_cast<uv_stdio_flags>(UV_CREATE_PIPE | UV_WRITABLE_PIPE);
      streams[i + 1].data.stream = reinterpret_cast<uv_stream_t*>(&pipes_[i]);
    }
    const uv_process_options_t options{.exit_cb = exited,
                                       .file = program.c_str(),
                                       .args = arguments.data(),
                                       .stdio_count = 3,
                                       .stdio = streams.data()};
    if (const int status = uv_spawn(&loop_, &process_, &options); status != 0) {
      throw Error("", fmt::format("cannot run {}: {}", in_quotes(program), uv_strerror(status)),
                  "give --lua, or SENGOKU_LUA, an interpreter's path, or the name of one on the PATH");
    }
    confine();
    for (std::size_t i = 1; i < streams.size(); ++i) uv_read_start(streams[i].data.stream, lend_buffer, read);
    uv_timer_init(&loop_, &timer_);
    uv_timer_start(&timer_, expired, static_cast<std::uint64_t>(to_ms(limits_.time)), 0);
    uv_unref(reinterpret_cast<uv_handle_t*>(&timer_));
    uv_run(&loop_, UV_RUN_DEFAULT);
    run_.output = std::move(texts_[0]) + texts_[1];
    return std::move(run_);
  }

private:
  static Child& of(const auto* handle) { return *static_cast<Child*>(handle->loop->data); }

  /// The limit on processor time also ends what a wrapper script leaves running.
  void confine() const {
#ifdef __linux__
    const rlimit memory{limits_.bytes, limits_.bytes};
    const auto seconds = static_cast<rlim_t>(limits_.time) + 2;
    const rlimit time{seconds, seconds};
    prlimit(process_.pid, RLIMIT_DATA, &memory, nullptr);
    prlimit(process_.pid, RLIMIT_CPU, &time, nullptr);
#endif
  }

  void end() {
    if (run_.ending.empty()) uv_process_kill(&process_, SIGKILL);
    for (uv_pipe_t& pipe : pipes_) uv_read_stop(reinterpret_cast<uv_stream_t*>(&pipe));
  }

  static void exited(uv_process_t* process, std::int64_t status, int signal) {
    of(process).run_.ending = signal != 0 ? fmt::format("ended on signal {}", signal)
                                          : fmt::format("exited with status {}", status);
  }

  static void expired(uv_timer_t* timer) {
    of(timer).run_.timed_out = true;
    of(timer).end();
  }

  static void lend_buffer(uv_handle_t* handle, std::size_t /*wanted*/, uv_buf_t* buffer) {
    auto& bytes = of(handle).buffer_;
    *buffer = uv_buf_init(bytes.data(), static_cast<unsigned>(bytes.size()));
  }

  static void read(uv_stream_t* stream, ssize_t count, const uv_buf_t* buffer) {
    std::string& text = *static_cast<std::string*>(stream->data);
    if (count < 0) uv_read_stop(stream);
    if (count > 0) text.append(buffer->base, count);
    if (text.size() > of(stream).limits_.bytes) of(stream).end();
  }

  ProcessLimits limits_;
  uv_loop_t loop_{};
  uv_process_t process_{};
  uv_timer_t timer_{};
  std::array<uv_pipe_t, 2> pipes_{};
  std::array<std::string, 2> texts_;
  std::array<char, 65'536> buffer_{};
  ProcessRun run_;
};

}  // namespace

ProcessRun run_script(const std::string& program, std::string_view script, ProcessLimits limits) {
  const PrivateFolder folder;
  const std::string file = (folder.path / "job.lua").string();
  if (!(std::ofstream(file, std::ios::binary) << script << std::flush)) throw Error(file, "cannot write it");
  return Child(limits).run(program, file);
}

}  // namespace sengoku
