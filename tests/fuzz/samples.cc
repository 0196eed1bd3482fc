#include "fuzz/samples.h"

#include <algorithm>

#include "support/temp_folder.h"
#include "twinbit/mesh_files.h"

namespace twinbit::test {
namespace {

using namespace std::string_literals;

AnyArray ramp(Type type, const Shape& shape) {
  AnyArray array(type, shape);
  auto* const bytes = static_cast<uint8_t*>(array.address());
  for (int64_t index = 0; index < array.bytes(); ++index)
    bytes[index] = static_cast<uint8_t>(index * 7 % 64);
  return array;
}

}  // namespace

Samples image_samples(FileFormat format) {
  const TempFolder folder;
  const std::filesystem::path file = folder / ("sample"s += extension_of(format));
  std::vector<AnyArray> arrays = {ramp(Type::uint8, {5, 7}), ramp(Type::uint16, {3, 2})};
  if (format != FileFormat::nifti)
    arrays.insert(arrays.end(), {ramp(Type::uint8, {4, 9, 3}), ramp(Type::uint8, {2, 3, 4})});
  Samples samples;
  for (const AnyArray& pixels : arrays) {
    write_image(file, {.pixels = pixels});
    samples.push_back(content_of(file));
  }
  if (format == FileFormat::nifti) {
    write_image(folder / "sample.nii.gz", {.pixels = arrays[0]});
    samples.push_back(content_of(folder / "sample.nii.gz"));
  }
  if (format == FileFormat::pnm) {
    samples.insert(
        samples.end(),
        {"P1\n# bits\n2 2\n1 0\n01", "P2 2 1 1000 3 999", "P3 1 1 7 1 2 3", "P4 9 1\nab",
         "P7\nWIDTH 1\nHEIGHT 1\nDEPTH 2\nMAXVAL 255\nTUPLTYPE GRAYSCALE_ALPHA\nENDHDR\nab"});
  }
  return samples;
}

Samples buoy_samples() {
  return {
      "#YY  MM DD hh mm Sep_Freq  < spec_1 (freq_1) spec_2 (freq_2) ... >\n"
      "2020 06 02 02 50 0.120 0.000 (0.033) 1.500 (0.100) 0.400 (0.200)\n"
      "2020 06 02 01 50 9.999 0.100 (0.033) 999.0 (0.100) 0.300 (0.200)\n",
      "YY MM DD hh .030 .100 .200\n98 01 01 00 .00 2.10 .30\n98 01 01 01 .10 MM .20\n"};
}

Samples csv_samples() {
  const std::string gzipped =
      "\x1f\x8b\x08\x00\x00\x00\x00\x00\x02\x03\x33\xd4\x31"
      "\xd2\x31\xe6\x02\x00\x2e\xb4\x1e\x05\x06\x00\x00\x00"s;
  return {
      gzipped, "x,z,time\n1,2.5,3e2\n-4,5,6\n", "1 2 3\n4 5 6\n",
      "\xef\xbb\xbfsep=;\r\nA survey\r\n\r\nT (s);Name;X [m];z_m\r\n1,5;\"a;\"\"b\";1.234,5;3\r\n",
      "\xff\xfe"
      "1\0\t\0"
      "2\0\t\0"
      "3\0\n\0"s};
}

Samples gltf_samples() {
  const TempFolder folder;
  const std::vector<float> corners = {0, 0, 0, 1, 0, 0, 0, 1, 0};
  const std::vector<uint32_t> triangle = {0, 1, 2};
  write_mesh(folder / "a.glb", {View<float>::adopt(corners.data(), {3, 3}),
                                View<uint32_t>::adopt(triangle.data(), {1, 3})});
  // The floats 0 0 0, 1 0 0, 0 1 0, 0 0 1, which each accessor takes in its own way.
  return {content_of(folder / "a.glb"),
          R"({"asset":{"version":"2.0"},"scene":0,
"scenes":[{"nodes":[0,1]}],
"nodes":[{"name":"a","mesh":0,"skin":0,"weights":[0.5]},{"children":[2],"scale":[1,2,1]},
{"mesh":0,"translation":[1,2,3],"rotation":[0,0,0,1],
"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":0}}}}],
"skins":[{"joints":[1,2]}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0,"NORMAL":0,"JOINTS_0":2,"WEIGHTS_0":3},
"mode":5,"material":0,"targets":[{"POSITION":4}]}]}],
"materials":[{"pbrMetallicRoughness":{"baseColorFactor":[1,0,0,1]},"doubleSided":true}],
"animations":[{"samplers":[{"input":1,"output":5,"interpolation":"LINEAR"}],
"channels":[{"sampler":0,"target":{"node":2,"path":"translation"}}]}],
"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"},
{"bufferView":0,"byteOffset":8,"componentType":5126,"count":2,"type":"SCALAR"},
{"bufferView":0,"componentType":5121,"count":3,"type":"VEC4"},
{"bufferView":0,"componentType":5126,"count":3,"type":"VEC4"},
{"componentType":5126,"count":3,"type":"VEC3","sparse":{"count":1,
"indices":{"bufferView":0,"componentType":5121},"values":{"bufferView":0,"byteOffset":12}}},
{"bufferView":0,"componentType":5126,"count":2,"type":"VEC3"}],
"bufferViews":[{"buffer":0,"byteLength":48}],
"buffers":[{"byteLength":48,"uri":"data:application/octet-stream;base64,)"
          "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAAAAAAAAAIA/\"}]}"};
}

Samples map_samples() {
  return {"type octile\nheight 3\nwidth 4\nmap\n..@.\n.TG.\nSW.O\n"};
}

Samples obj_samples() {
  return {
      "# a shed\nmtllib a.mtl\no shed\nv 0 0 0\nv 2 0 0\nv 2 2 0\nv 1 0.5 0\nv 0 2 \\\n0\n"
      "vt 0 0\nvn 0 0 1\ng wall\nf 1/1/1 2//1 3/1 -2 -1\ng roof\nf 1 2 3\nl 1 2\n"};
}

Samples scenario_samples() {
  return {"version 1\n0\ta.map\t4\t3\t0\t0\t1\t0\t1.00000000\n1\ta b.map\t4\t3\t3\t0\t3\t1\t1\n"};
}

Samples scene_samples() {
  return {R"([water]
depth = 20
current = [0.5, 0]
gravity = 9.8
density = 1000
[[wave]]
amplitude = 0.5
wavelength = 40
direction = 30
steepness = 0.5
phase = 10
[[wave]]
period = 3
amplitude = 0.1
speed = 4
[[spectrum]]
significant_height = 1
peak_period = 8
gamma = 3
spread = 20
components = 4
seed = 2
[[spectrum]]
wind_speed = 5
from = 270
components = 2
[[touch]]
position = [1, 2]
time = 0
amplitude = 0.1
wavelength = 2
)",
          R"([[ship]]
name = "barge"
size = [20, 4, 8]
draft = 2
speed = 3
route = [[50, 0], [90, 40]]
method = "points"
color = "#a03020"
[camera]
follow = "barge"
position = [0, 20, 60]
target = [0, 0, 0]
orbit = 5
field_of_view = 50
[sun]
elevation = 30
clouds = 0.5
)",
          R"([[ship]]
hull = "box"
size = [4, 1, 2]
mass = 900
center_of_mass = [0, -0.1, 0]
gyration = [1, 1, 1]
added_mass = 0.5
damping = 0.2
points = [[1, -0.5, 0.5], [-1, -0.5, 0.5], [1, -0.5, -0.5], [-1, -0.5, -0.5]]
position = [5, 5]
thrust = 200
rudder = 10
forecast = 0.1
)",
          R"([[crowd]]
model = "figure"
count = 3
clips = [{name = "walk", share = 3, speed = 1}, "idle"]
placement = "rows"
ground = [[0, 0], [9, 0], [9, 9], [0, 9]]
elevation = 2
direction = 90
scale = 1.5
seed = 3
)"};
}

Samples stl_samples() {
  return {
      "solid a b\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1e0 0 0\nvertex 0 1 0\n"
      "endloop\nendfacet\nendsolid a b\n",
      std::string(80, ' ') + "\1\0\0\0"s + std::string(26, '\0') + "\x80\x3f" +
          std::string(14, '\0') + "\x80\x3f" + std::string(6, '\0')};
}

Samples transforms_samples() {
  return {"name,x,y,z,direction,scale,color\nbolt,1,2,3,90,2,#ff8000\nnut,4,5,6,0,1,\n",
          "1;2;3\n4;5,5;6\n"};
}

}  // namespace twinbit::test
