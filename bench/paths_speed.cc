// Searches and fields beside their textbook peers on one core.
//
//     paths_speed FOLDER [GPU...]     FOLDER has Moving AI maps, each with its .map.scen
#include <fmt/core.h>

#include <random>
#include <set>

#include "plain_paths.h"
#include "timing.h"
#include "twinbit/map_files.h"

using namespace twinbit;

namespace {

constexpr int kLarge = 4096;
constexpr size_t kSampledQueries = 60;
constexpr size_t kAgents = 5000;

void require(bool holds, const char* what) {
  if (!holds) throw std::runtime_error(std::string(what) + " differ from the peer's");
}

void time_queries(const std::string& name, const AnyArray& costs,
                  const std::vector<PathQuery>& all) {
  const GridMap map(costs);
  PlainGrid plain(map);
  std::vector<PathQuery> sample(kSampledQueries);
  for (size_t index = 0; index < kSampledQueries; ++index)
    sample[index] = all[index * all.size() / kSampledQueries];
  for (const PathQuery& query : sample)
    require(find_path(map, query).distance == plain.a_star(query).distance, "lengths");
  const auto microseconds_each = [&](const auto& find) {
    return 1e6 / kSampledQueries * median_seconds([&] { std::ranges::for_each(sample, find); });
  };
  const double peer = microseconds_each([&](const PathQuery& query) { plain.a_star(query); });
  const double ours = microseconds_each([&](const PathQuery& query) { find_path(map, query); });
  const double batch = median_seconds([&] { find_paths(map, all, Device::cpu()); });
  const double preparing =
      median_seconds([&] { find_path(GridMap(costs), {all[0].goal, all[0].goal}); });
  fmt::print("| {} | {:.0f} | {:.1f} | {:.0f}x | {:.2f} | {:.1f} |\n", name, peer, ours,
             peer / ours, 1e6 * batch / static_cast<double>(all.size()), 1e3 * preparing);
}

void time_field(const std::string& name, const GridMap& map, GridPoint goal,
                std::span<const Device> devices) {
  PlainGrid plain(map);
  const double peer = median_seconds([&] { plain.dijkstra(goal); });
  fmt::print("| {} | {:.3g} |", name, 1e3 * peer);
  const Array<int64_t> on_host({map.height(), map.width()});
  for (const Device device : devices) {
    const Array<int64_t> there(on_host.shape(), device);
    const double seconds = median_seconds([&] { distance_field(device, map, {goal}, there); });
    copy(there, on_host);
    for (int32_t index = 0; index < on_host.count(); ++index) {
      require(
          on_host.data()[index] == plain.distance_at({index % map.width(), index / map.width()}),
          "fields");
    }
    fmt::print(" {:.3g} ({:.3g}x)", 1e3 * seconds, peer / seconds);
    if (!device.is_host())
      fmt::print(", {:.3g}",
                 1e3 * median_seconds([&] { distance_field(device, map, {goal}, on_host); }));
    fmt::print(" |");
  }
  // Its first choice, before it has learnt from the times.
  const Placement chosen =
      Placement::fastest_of({devices.begin(), devices.end()}, {.explain = [](const Choice& choice) {
                              fmt::print(" {}", choice.shares.at(0).first.name());
                              for (const Estimate& estimate : choice.estimates)
                                fmt::print(", {:.3g}", 1e3 * estimate.seconds);
                            }});
  distance_field(chosen, map, {goal}, on_host);
  fmt::print(" |\n");
  std::fflush(stdout);
}

/// Its corner and its middle are open.
GridMap scattered(int side, unsigned wall_percent) {
  const Array<uint8_t> costs({side, side});
  std::mt19937 random(1);
  for (uint8_t& cost : costs.elements()) cost = random() % 100 < wall_percent ? 0 : 1;
  for (const int corner : {0, side / 2}) {
    for (int near = 0; near < 16; ++near) costs(corner + near / 4, corner + near % 4) = 1;
  }
  return GridMap(costs);
}

/// With one way between any two places, dug depth first. Walls are one cell thick.
GridMap maze(int side, int corridor) {
  const int pitch = corridor + 1;
  const int rooms = side / pitch;
  const Array<uint8_t> costs({side, side});
  std::ranges::fill(costs.elements(), 0);
  const auto dig = [&](GridPoint a, GridPoint b) {
    for (int y = std::min(a.y, b.y) * pitch; y < std::max(a.y, b.y) * pitch + corridor; ++y)
      std::fill_n(&costs(y, std::min(a.x, b.x) * pitch), std::abs(a.x - b.x) * pitch + corridor, 1);
  };
  std::mt19937 random(1);
  for (std::vector<GridPoint> trail(1); !trail.empty();) {
    std::vector<GridPoint> undug;
    for (const GridPoint step : std::span(kGridSteps).last(4)) {
      const GridPoint next{trail.back().x + step.x, trail.back().y + step.y};
      const bool is_inside = std::min(next.x, next.y) >= 0 && std::max(next.x, next.y) < rooms;
      if (is_inside && costs(next.y * pitch, next.x * pitch) == 0) undug.push_back(next);
    }
    if (undug.empty()) {
      trail.pop_back();
      continue;
    }
    const GridPoint next = undug[random() % undug.size()];
    dig(trail.back(), next);
    trail.push_back(next);
  }
  return GridMap(costs);
}

void time_shared_goal(std::span<const Device> devices) {
  const GridMap map = scattered(1024, 10);
  std::mt19937 random(2);
  std::vector<PathQuery> queries;
  while (queries.size() < kAgents) {
    const GridPoint start{static_cast<int32_t>(random() % 1024),
                          static_cast<int32_t>(random() % 1024)};
    if (map.costs()(start.y, start.x) != 0) queries.push_back({start, {512, 512}});
  }
  fmt::print("\n{} queries to one goal, 1024x1024 with 10% walls, ms:", kAgents);
  for (const Device device : devices)
    fmt::print(" {} {:.3g};", device.name(),
               1e3 * median_seconds([&] { find_distances(map, queries, device); }));
  fmt::print("\n");
}

}  // namespace

int main(int count, char** arguments) try {
  if (count < 2) throw std::runtime_error("usage: paths_speed FOLDER [GPU...]");
  std::vector<Device> devices = {Device::cpu()};
  for (int index = 2; index < count; ++index) devices.push_back(Device::open(arguments[index]));
  std::set<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator(arguments[1])) {
    if (entry.path().extension() == ".map") files.insert(entry.path());
  }
  const auto queries_of = [](const std::filesystem::path& file) {
    std::vector<PathQuery> queries;
    for (const ScenarioRow& row : read_scenario(file.string() + ".scen"))
      queries.push_back(row.query);
    if (queries.empty()) throw std::runtime_error(file.string() + " has no queries");
    return queries;
  };

  fmt::print("| map | A*, us | find_path, us | ratio | in a batch, us | preparing, ms |\n");
  for (const auto& file : files) time_queries(file.stem(), read_map(file), queries_of(file));

  fmt::print(
      "\nFields in ms; a GPU's second figure has the transfer to the host.\n| map | Dijkstra |");
  for (const Device device : devices) fmt::print(" {} |", device.name());
  fmt::print(" the choice, and each device's estimate |\n");
  for (const auto& file : files)
    time_field(file.stem(), GridMap(read_map(file)), queries_of(file).back().goal, devices);
  const GridMap open = scattered(kLarge, 0);
  time_field("4096 open, to the middle", open, {kLarge / 2, kLarge / 2}, devices);
  time_field("4096 open, to a corner", open, {0, 0}, devices);
  time_field("4096 with 10% walls", scattered(kLarge, 10), {kLarge / 2, kLarge / 2}, devices);
  time_field("4096 maze, corridors of 32", maze(kLarge, 32), {0, 0}, devices);
  time_field("512 maze, corridors of 1", maze(512, 1), {0, 0}, devices);
  time_shared_goal(devices);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
