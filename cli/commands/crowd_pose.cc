#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <limits>

#include "commands/commands.h"
#include "crowd/model_command.h"
#include "crowd/posed_mesh.h"
#include "crowd/times.h"
#include "files/paths.h"
#include "print/table.h"
#include "print/terminal.h"
#include "twinbit/io.h"
#include "twinbit/mesh_files.h"
#include "values.h"

namespace twinbit::cli {
namespace {

enum class Output { joints, palette, compact, vertices, normals };

std::span<const std::string_view> names_of(Output) {
  static constexpr std::string_view kNames[] = {"joints", "palette", "compact", "vertices",
                                                "normals"};
  return kNames;
}

bool is_of_skin(Output output) {
  return output != Output::vertices && output != Output::normals;
}

RootMotion parse_root_motion(const std::string& text) {
  if (text == "travel") return RootMotion::travel;
  if (text == "in-place") return RootMotion::in_place;
  throw UsageError(fmt::format("'{}' is neither travel nor in-place", text));
}

[[noreturn]] void refuse(const std::string& message) {
  throw Error(ErrorKind::invalid_argument, message);
}

/// A name comes before an index, as exporters do call clips "1" and "2".
int choose_clip(const Rig& rig, const std::string& text) {
  if (rig.clips.empty()) refuse("it has no clips; leave out --clip for the rest pose");
  const bool is_name = std::ranges::find(rig.clips, text, &Clip::name) != rig.clips.end();
  if (is_name || text.empty() || text.find_first_not_of("0123456789") != text.npos) {
    return find_clip(rig, text);
  }
  int index = std::numeric_limits<int>::max();
  std::from_chars(text.data(), text.data() + text.size(), index);
  if (index >= std::ssize(rig.clips)) {
    refuse(fmt::format("there is no clip {}; it has {}, counted from 0", text,
                       count_of(std::ssize(rig.clips), "clip")));
  }
  return index;
}

void require_skin(const Rig& rig, int skin) {
  if (rig.skins.empty()) {
    refuse("it has no skin, and so no joints; --output vertices gives its meshes' poses");
  }
  if (skin >= std::ssize(rig.skins)) {
    refuse(fmt::format("there is no skin {}; it has {}, counted from 0", skin,
                       count_of(std::ssize(rig.skins), "skin")));
  }
}

Array<float> array_of(Posing posing, Output output) {
  if (is_of_skin(output)) {
    posing.options.output = output == Output::joints    ? PoseOutput::joints
                            : output == Output::palette ? PoseOutput::palette
                                                        : PoseOutput::compact;
    return poses_of(posing);
  }
  const Array<float> array({posing.times.count(), posing.model.summary().vertices, 3});
  skin_all(posing,
           output == Output::vertices ? Skinned{.positions = array} : Skinned{.normals = array});
  return array;
}

class CrowdPoseCommand final : public ModelCommand {
 public:
  CommandHelp help() const override {
    return {"pose", "Pose one character for each time",
            "twinbit crowd pose figure joints.npy --clip walk --times 0,0.25,0.5"};
  }

  Options own_options() override {
    return {path_argument("OUT", "An array as .npy, or the posed mesh as .glb", file_),
            {.name = "--times",
             .value = "T1,T2,...|TIMES.npy",
             .help = "In seconds",
             .set = [this](const std::string& text) { times_ = Times(text); },
             .required = true},
            {"--clip", "NAME|INDEX", "What to play (default: the rest pose)",
             [this](const std::string& text) { clip_ = text; }},
            flag("--clamp", "Hold the clip's ends, and do not loop", clamp_),
            {"--root-motion", "travel|in-place", "Go on from loop to loop, or stay on the spot",
             [this](const std::string& text) { root_motion_ = parse_root_motion(text); }},
            {"--output", choices_of<Output>(), "What the array holds (default joints)",
             [this](const std::string& text) { output_ = parse_name<Output>(text); }},
            {"--skin", "S", "Whose joints or palette (default 0)", [this](const std::string& text) {
               skin_ = static_cast<int>(parse_integer(text, 0, std::numeric_limits<int>::max()));
             }}};
  }

  ExitStatus run() override {
    const bool is_mesh = choose_ending(file_, {".npy", ".glb"}) == ".glb";
    const Output output = output_.value_or(is_mesh ? Output::vertices : Output::joints);
    if (is_mesh && output != Output::vertices) {
      throw UsageError(fmt::format("--output {} goes in a .npy file; a .glb is the posed mesh",
                                   name_of(output)));
    }
    const Placement where = device().placement();
    require_writable(file_);
    const Array<double> times = times_.read();
    Rig rig = read_model();

    const Posing posing = about_model([&] {
      const PoseOptions options{.clip = clip_ ? choose_clip(rig, *clip_) : kRestPose,
                                .loop = !clamp_,
                                .root_motion = root_motion_};
      const ModelOptions chosen = choose_parts(rig, output);
      return Posing{Model(std::move(rig), chosen), times, options, where};
    });
    const AnyView result = is_mesh ? write_glb(posing) : write_array(posing, output);

    const std::string device_name = device().devices_used();
    const int clip = posing.options.clip;
    const std::string_view content =
        name_of(output) == "compact" ? "compact palette" : name_of(output);
    report(
        fmt::format("{}: the {} of {}, {}, on {}", file_.string(), content,
                    count_of(times.count(), "character"), to_string(result.shape()), device_name),
        {{"output", file_.string()},
         {"content", std::string(name_of(output))},
         {"device", device_name},
         {"clip", clip == kRestPose ? Json() : Json(int64_t{clip})},
         {"shape", json_list(result.shape())},
         {"hash", hash_text(hash(result))}});
    return ExitStatus::done;
  }

 private:
  ModelOptions choose_parts(const Rig& rig, Output output) {
    if (is_of_skin(output)) {
      require_skin(rig, skin_.value_or(0));
      if (meshes()) warn("--meshes has no effect, as the output is of a whole skin");
      return {.skin = skin_.value_or(0)};
    }
    if (rig.meshes.empty()) refuse("its scene has no meshes, and so no vertices");
    if (skin_) warn("--skin has no effect, as the output is of every mesh; --meshes chooses some");
    return {.meshes = meshes()};
  }

  AnyView write_glb(const Posing& posing) const {
    const Mesh mesh = about_model([&] { return posed_mesh(posing); });
    write_mesh(file_, mesh);
    return mesh.positions;
  }

  AnyView write_array(const Posing& posing, Output output) const {
    const AnyView array = about_model([&] { return array_of(posing, output); });
    write_npy(file_, array);
    return array;
  }

  std::filesystem::path file_;
  Times times_;
  std::optional<std::string> clip_;
  bool clamp_ = false;
  RootMotion root_motion_ = RootMotion::as_authored;
  std::optional<Output> output_;
  std::optional<int> skin_;
};

}  // namespace

std::unique_ptr<Command> crowd_pose_command() {
  return std::make_unique<CrowdPoseCommand>();
}

}  // namespace twinbit::cli
