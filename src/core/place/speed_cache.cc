#include "core/place/speed_cache.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <sstream>

namespace twinbit::detail {
namespace {

constexpr std::streamsize kMostBytes = 1 << 16;
// A card or a driver may have been added, or the machine may have been under load.
constexpr double kLastsSeconds = 7 * 86'400;
constexpr double kLastsIfBusySeconds = 600;
// A call takes microseconds, unless it waits for another process's turn on the GPU.
constexpr double kCallSecondsIfBusy = 500e-6;

bool is_within(double seconds, int64_t then, int64_t now) {
  return std::abs(static_cast<double>(now) - static_cast<double>(then)) < seconds;
}

uint64_t hash_of(std::string_view text) {
  return hash(
      View<uint8_t>::adopt(reinterpret_cast<const uint8_t*>(text.data()), {std::ssize(text)}));
}

// Machines that share a home folder each get a file. Empty if there is nowhere to keep it.
std::filesystem::path cache_file() {
  const auto variable = [](const char* name) -> std::filesystem::path {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
  };
  std::filesystem::path folder = variable("XDG_CACHE_HOME");
  if (!folder.is_absolute()) folder = variable("HOME") / ".cache";
  if (!folder.is_absolute()) return {};
  const std::string machine =
      fmt::format("{} {} {}", Device::cpu().description(),
                  variable("CUDA_VISIBLE_DEVICES").string(), Device::built_backends().size());
  return folder / "twinbit" / fmt::format("speeds-{}-{:016x}.txt", version(), hash_of(machine));
}

auto figures_of(auto& speeds) {
  return std::array{&speeds.start_seconds, &speeds.call_seconds, &speeds.transfer_seconds,
                    &speeds.memory_rate,   &speeds.core_rate,    &speeds.bus_rate};
}

std::string checksum_line(std::string_view rest) {
  return fmt::format("{:016x}\n", hash_of(rest));
}

}  // namespace

bool CachedSpeeds::Entry::holds_at(int64_t now) const {
  const bool was_busy =
      std::max(speeds.call_seconds, speeds.transfer_seconds) > kCallSecondsIfBusy ||
      speeds.memory_rate < speeds.bus_rate;
  return is_within(was_busy ? kLastsIfBusySeconds : kLastsSeconds, measured, now);
}

bool CachedSpeeds::knows_gpus_at(int64_t now) const {
  return is_within(kLastsSeconds, searched, now) &&
         std::ranges::all_of(gpus, [&](const std::string& name) {
           const auto entry = by_name.find(name);
           return entry != by_name.end() && entry->second.holds_at(now);
         });
}

CachedSpeeds read_cached_speeds() {
  const std::filesystem::path file = cache_file();
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(file, ignored)) return {};
  std::string text(kMostBytes, 0);
  text.resize(std::ifstream(file, std::ios::binary).read(text.data(), kMostBytes).gcount());
  const std::string rest = text.substr(text.find('\n') + 1);
  if (text != checksum_line(rest) + rest) return {};

  std::istringstream lines(rest);
  lines.imbue(std::locale::classic());
  CachedSpeeds cached;
  lines >> cached.searched;
  std::string name;
  for (bool is_found = false; lines >> name >> is_found;) {
    CachedSpeeds::Entry& entry = cached.by_name[name];
    lines >> std::quoted(entry.identity) >> entry.measured;
    for (double* figure : figures_of(entry.speeds)) lines >> *figure;
    if (!lines) return {};
    if (is_found) cached.gpus.push_back(name);
  }
  return cached;
}

void write_cached_speeds(const CachedSpeeds& cached) {
  const std::filesystem::path file = cache_file();
  if (file.empty()) return;
  std::ostringstream lines;
  lines.imbue(std::locale::classic());
  lines << cached.searched << '\n';
  for (const auto& [name, entry] : cached.by_name) {
    lines << name << ' ' << std::ranges::count(cached.gpus, name) << ' '
          << std::quoted(entry.identity) << ' ' << entry.measured;
    for (const double* figure : figures_of(entry.speeds)) lines << ' ' << *figure;
    lines << '\n';
  }
  std::error_code ignored;
  std::filesystem::create_directories(file.parent_path(), ignored);
  const std::filesystem::file_status status = std::filesystem::status(file, ignored);
  if (exists(status) && !is_regular_file(status)) return;
  // The checksum tells a reader if it met a writer.
  std::ofstream(file, std::ios::binary) << checksum_line(lines.str()) << lines.str();
}

}  // namespace twinbit::detail
