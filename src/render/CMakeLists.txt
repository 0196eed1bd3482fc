twinbit_add_library(render
  renderer.cc targets.cc viewpoints.cc
  gpu/card.cc gpu/image.cc gpu/pipelines.cc gpu/recorder.cc gpu/submissions.cc
  sea/levels.cc sea/ripples.cc sea/sea_drawing.cc sky/atmosphere.cc sky/noise.cc
  solids/batch.cc solids/character_mesh.cc solids/crowd_drawing.cc solids/part_drawing.cc
  solids/shape_table.cc solids/simplify.cc solids/texture_list.cc)

find_package(glm REQUIRED CONFIG)
find_package(meshoptimizer REQUIRED CONFIG)
target_include_directories(twinbit_render SYSTEM PRIVATE ${TWINBIT_VULKAN_INCLUDE_DIR})
target_link_libraries(twinbit_render
  PUBLIC Twinbit::world
  PRIVATE Twinbit::image glm::glm meshoptimizer::meshoptimizer)

# Pixels are outside the promise. CI knows by the name "Draw" that these need not be precise.
function(add_drawing_shader name source)
  twinbit_add_shader(twinbit_render Draw${name} shaders/${source} ${ARGN})
endfunction()
add_drawing_shader(MarkParts mark.comp)
add_drawing_shader(MarkCharacters mark.comp -DSKINNED)
add_drawing_shader(Count count.comp)
add_drawing_shader(ListParts list.comp)
add_drawing_shader(ListCharacters list.comp -DSKINNED)
add_drawing_shader(Part solid.vert)
add_drawing_shader(PartShadow solid.vert -DSHADOW)
add_drawing_shader(Character solid.vert -DSKINNED)
add_drawing_shader(CharacterShadow solid.vert -DSKINNED -DSHADOW)
add_drawing_shader(SolidSample solid.frag)
add_drawing_shader(Sea sea.vert)
add_drawing_shader(SeaSample sea.frag)
add_drawing_shader(SeaSurface sea_surface.comp)
add_drawing_shader(Occlusion occlusion.comp)
add_drawing_shader(Clouds clouds.comp)
add_drawing_shader(Solids solids.comp)
add_drawing_shader(WaterMirror water_mirror.comp)
add_drawing_shader(Water water.comp)
add_drawing_shader(Bloom bloom.comp)
add_drawing_shader(Develop develop.comp)
