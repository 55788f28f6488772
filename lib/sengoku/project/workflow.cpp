#include "sengoku/project/workflow.hpp"

namespace sengoku {
namespace {

constexpr std::string_view opening = R"(name: sengoku
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - name: Install sengoku
        # Set this repository variable to where you keep the .deb that `./dev package` builds.
        env:
          SENGOKU_DEB_URL: ${{ vars.SENGOKU_DEB_URL }}
        run: |
          : "${SENGOKU_DEB_URL:?set the repository variable SENGOKU_DEB_URL}"
          apt-get update
          apt-get install -y ca-certificates curl
          curl -fsSL "$SENGOKU_DEB_URL" -o /tmp/sengoku.deb
          apt-get install -y /tmp/sengoku.deb
)";

constexpr std::string_view luau_step = R"(      - name: Install Luau
        # Debian has none. Set this repository variable to where you keep a `luau` program for Linux.
        env:
          LUAU_URL: ${{ vars.LUAU_URL }}
        run: |
          curl -fsSL "${LUAU_URL:?set the repository variable LUAU_URL}" -o /usr/local/bin/luau
          chmod +x /usr/local/bin/luau
          echo SENGOKU_LUA=luau >> "$GITHUB_ENV"
)";

}  // namespace

Source workflow_file(Runs runs) {
  std::string text(opening);
  if (runs == Runs::luau) text += luau_step;
  const auto step = [&](std::string_view command) { ((text += "      - run: sengoku ") += command) += '\n'; };
  step("validate . --format github");
  step("test . --format github --junit junit.xml");
  if (runs == Runs::model) step("test . --mutate --format github");
  step("export . --check");
  return {".github/workflows/sengoku.yml", text};
}

}  // namespace sengoku
