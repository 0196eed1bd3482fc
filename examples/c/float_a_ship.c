// A launch turns to starboard in a swell, and its wake passes a buoy.
#include <stdio.h>
#include <stdlib.h>

#include "twinbit/twinbit_c.h"

static void check(TwinbitStatus status) {
  if (status == TWINBIT_OK) return;
  fprintf(stderr, "%s\n", twinbit_last_error());
  exit(EXIT_FAILURE);
}

int main(void) {
  const TwinbitWave swell = {
      .struct_size = sizeof swell, .amplitude = 0.3, .period = 7, .direction = 200, .steepness = 1};
  const TwinbitSeaSpec sea = {.struct_size = sizeof sea, .waves = &swell, .wave_count = 1};
  const TwinbitOceanSpec spec = {.struct_size = sizeof spec, .sea = &sea};
  TwinbitOcean* ocean;
  check(twinbit_ocean_create(&spec, &ocean));

  const TwinbitShipSpec launch = {.struct_size = sizeof launch,
                                  .hull = TWINBIT_HULL_WIGLEY,
                                  .length = 12,
                                  .height = 2,
                                  .beam = 4,
                                  .draft = 1,
                                  .speed = 5,
                                  .forecast = 0.1};
  int32_t ship;
  check(twinbit_ship_add(ocean, &launch, &ship));
  check(twinbit_ship_set_rudder(ocean, ship, 15));

  puts("time       x       z  heading    roll    buoy");
  for (int second = 0; second <= 12; second += 2) {
    TwinbitShipState state = {.struct_size = sizeof state};
    const TwinbitProbe buoy = {.x = 15, .z = -5, .time = second};
    TwinbitWater water;
    check(twinbit_ocean_advance_to(ocean, second));
    check(twinbit_ship_get_state(ocean, ship, &state));
    check(twinbit_ocean_probe(ocean, NULL, &buoy, 1, &water));
    printf("%4d %7.2f %7.2f %8.2f %7.2f %7.2f\n", second, state.position.x, state.position.z,
           state.yaw, state.roll, water.height);
  }
  twinbit_ocean_destroy(ocean);
  return EXIT_SUCCESS;
}
