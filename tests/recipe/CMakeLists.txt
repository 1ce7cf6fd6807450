# The rig that docs/architecture.md builds. It is not in src/rigs/list.h, so its test registers it.
if(NOT TARGET orbital::shot)
  return()
endif()

add_library(recipe_crane STATIC crane.c)
orbital_own_target(recipe_crane)
target_include_directories(recipe_crane PUBLIC .)
target_link_libraries(recipe_crane PUBLIC orbital::shot)
orbital_unit_tests(recipe recipe_crane)
