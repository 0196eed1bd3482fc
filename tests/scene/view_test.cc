// The camera, the sun, and how ships look.
#include "scene/scene_test.h"
#include "twinbit/scenery.h"

namespace twinbit::test {
namespace {

TEST_F(SceneTest, ReadsTheCameraAndTheSun) {
  const Scene scene = scene_of(R"(
      ship = [{size = [9, 2, 3]}, {name = "barge", size = [9, 2, 3]}]
      [camera]
      position = [1, 2, 3]
      target = [4, 5, 6]
      follow = "barge"
      orbit = -7
      field_of_view = 30
      exposure = 0.5
      time = 12
      [sun]
      bearing = 90
      elevation = 10
      clouds = 1
      visibility = 500)");
  const CameraSpec& camera = scene.camera;
  EXPECT_THAT(camera.position, testing::Optional(ElementsAre(1, 2, 3)));
  EXPECT_THAT(camera.target, testing::Optional(ElementsAre(4, 5, 6)));
  EXPECT_EQ(camera.follow, 1);
  EXPECT_THAT((std::array{camera.orbit, camera.field_of_view, camera.exposure, camera.time}),
              ElementsAre(-7, 30, 0.5, 12));
  EXPECT_EQ(scene.sun, (Sun{90, 10, 1, 500}));
}

TEST_F(SceneTest, RefusesABadCameraOrSun) {
  EXPECT_TRUE(fails_at(2, "nearest is 'target'", "[camera]\ntaget = [0, 0, 0]"));
  EXPECT_TRUE(fails_at(2, "from 1 to 170, not 180", "[camera]\nfield_of_view = 180"));
  EXPECT_TRUE(fails_at(3, "own position", "[camera]\nposition = [1, 2, 3]\ntarget = [1, 2, 3]"));
  EXPECT_TRUE(fails_at(2, "has no [[ship]]", "[camera]\nfollow = 'tug'"));
  EXPECT_TRUE(
      fails_at(2, "nearest is \"ship1\"", "[camera]\nfollow = 'ship'\n[[ship]]\nsize = [9, 2, 3]"));
  EXPECT_TRUE(fails_at(2, "from 0 to 90, not -5", "[sun]\nelevation = -5"));
  EXPECT_TRUE(fails_at(1, "in single brackets", "[[sun]]"));
}

TEST_F(SceneTest, ColoursAreSrgb) {
  const std::string ship = "[[ship]]\nsize = [9, 2, 3]\ncolor = ";
  EXPECT_THAT(scene_of(ship + "'#FF800a'").ship_colors.at(0),
              testing::Optional(
                  testing::Pointwise(testing::FloatNear(1e-6), Color{1, 0.2158605f, 0.0030353f})));
  for (const char* wrong : {"'red'", "'#f00'", "'#ff00g0'", "[1, 0, 0]"}) {
    EXPECT_TRUE(fails_at(3, "a colour such as", ship + wrong));
  }
  EXPECT_TRUE(fails_at(3, "put a colour in quotes", ship + "#ff0000\n"));
}

TEST_F(SceneTest, EveryShipModelFloatsAtItsDraftAtAnyLength) {
  for (const std::string& name : ship_model_names()) {
    SCOPED_TRACE(name);
    const Scene scene =
        scene_of(fmt::format("ship = [{{hull = '{0}'}}, {{hull = '{0}', length = 5}}, {{hull = "
                             "'{0}', length = 5, mass = 800, "
                             "center_of_mass = [0, -1, 0]}}]",
                             name));
    const ShipModel model = ship_model(name);
    EXPECT_EQ(scene.ship_looks.at(0).parts.size(), model.look.parts.size());
    const Fleet fleet(scene.ocean.ships, Sea(scene.ocean.sea));
    const double scale = 5 / fleet.summary(0).size[0];
    EXPECT_NEAR(fleet.summary(0).draft, model.draft, 1e-3);
    EXPECT_NEAR(fleet.summary(1).draft, model.draft * scale, 1e-3);
    EXPECT_NEAR(fleet.summary(1).center_of_mass[1], model.center_of_mass[1] * scale, 1e-6);
    EXPECT_EQ(fleet.summary(2).mass, 800);
    EXPECT_THAT(fleet.summary(2).center_of_mass, ElementsAre(0, -1, 0));
  }
  EXPECT_TRUE(fails_at(2, "nearest is \"ferry\"", "[[ship]]\nhull = 'fery'"));
  EXPECT_TRUE(fails_at(3, "with length", "[[ship]]\nhull = 'tug'\nsize = [9, 2, 3]"));
  EXPECT_TRUE(fails_at(3, "length", "[[ship]]\nhull = 'tug'\nlength = -2"));
}

TEST_F(SceneTest, AHullFromAFileShowsTheWholeModel) {
  folder.put("raft.obj",
             "v 0 0 0\nv 8 0 0\nv 8 0 4\nv 0 0 4\nv 0 1 0\nv 8 1 0\nv 8 1 4\nv 0 1 4\nv 4 9 2\n"
             "o hull\nf 1 2 3 4\nf 8 7 6 5\nf 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\nf 4 8 5 1\n"
             "o sail\nf 5 7 9\n");
  const Scene scene = scene_of("[[ship]]\nhull = 'raft.obj'\nnode = 'hull'\ncolor = '#ff0000'");
  EXPECT_EQ(scene.ocean.ships.at(0).mesh.triangles.shape()[0], 12);
  EXPECT_EQ(scene.ship_looks.at(0).parts.at(1).name, "sail");
  EXPECT_EQ(scene.ship_looks[0].parts[0].tint, kRed);
}

TEST_F(SceneTest, TheOceanAloneOpensNoOtherFileButChecksAllKeys) {
  const std::string text =
      "[[ship]]\nhull = 'tug'\n[[crowd]]\nmodel = 'absent.glb'\n[[parts]]\nmodel = 'absent.glb'\n";
  const Scene scene = scene_of(text, {.ocean_only = true});
  EXPECT_TRUE(scene.crowds.empty() && scene.assemblies.empty());
  EXPECT_TRUE(scene.ship_looks.at(0).parts.empty());
  EXPECT_TRUE(fails_with(ErrorKind::bad_file, "scene.toml:7: scale needs a number",
                         [&] { scene_of(text + "scale = 'big'", {.ocean_only = true}); }));
  EXPECT_TRUE(fails_at(4, "absent.glb", text, ErrorKind::file_system));
}

}  // namespace
}  // namespace twinbit::test
