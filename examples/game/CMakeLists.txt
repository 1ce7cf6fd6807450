# Builds alone (cmake -S examples/game -B build/game), or as a part of Orbital's tests.
cmake_minimum_required(VERSION 3.21)
project(orbital_game LANGUAGES C)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
  add_subdirectory(../.. orbital)
  find_package(SDL2 CONFIG REQUIRED)
else()
  find_package(SDL2 CONFIG QUIET)
endif()

add_library(game_parts STATIC cameras.c game.c level.c canvas.c raster.c draw_models.c
            draw_overlay.c draw_shading.c)
target_include_directories(game_parts PUBLIC .)
target_link_libraries(game_parts PUBLIC orbital::orbital)

if(SDL2_FOUND)
  add_executable(game main.c)
  target_link_libraries(game PRIVATE game_parts $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2)
endif()
