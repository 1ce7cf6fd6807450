# The add-on's library. `./dev godot` runs this, and supplies the two folders.
cmake_minimum_required(VERSION 3.21)
project(orbital_godot LANGUAGES C)

set(GODOT_INCLUDE_DIR "" CACHE PATH "Where `godot --dump-gdextension-interface` wrote its header")

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
add_compile_options(-ffunction-sections -fdata-sections)

include(../../cmake/JanssonSource.cmake)

set(ORBITAL_SHOT ON CACHE BOOL "")
add_subdirectory(../.. orbital EXCLUDE_FROM_ALL)

orbital_sources(sources src)
if(EMSCRIPTEN)
  add_executable(orbital_godot ${sources}) # its toolchain file knows no shared libraries
else()
  add_library(orbital_godot SHARED ${sources})
endif()
orbital_warnings(orbital_godot)
target_include_directories(orbital_godot SYSTEM PRIVATE ${GODOT_INCLUDE_DIR})
target_include_directories(orbital_godot PRIVATE src)
target_link_libraries(orbital_godot PRIVATE orbital::shot)
set_target_properties(orbital_godot PROPERTIES PREFIX lib)
if(APPLE)
  set_target_properties(orbital_godot PROPERTIES SUFFIX .dylib)
  target_link_options(orbital_godot PRIVATE -Wl,-dead_strip)
elseif(EMSCRIPTEN)
  # Godot loads it as a side module. One with threads needs -pthread in CMAKE_C_FLAGS.
  set_target_properties(orbital_godot PROPERTIES SUFFIX .wasm)
  # Its code is optimised already, and conda-forge's wasm-opt is too old for its Emscripten.
  target_link_options(orbital_godot PRIVATE -O0 -sSIDE_MODULE=2 -sEXPORTED_FUNCTIONS=_orbital_godot_init)
else()
  target_link_options(orbital_godot PRIVATE -Wl,--gc-sections)
endif()
if(ANDROID)
  # Android 15 may have pages of 16 KiB.
  target_link_options(orbital_godot PRIVATE -Wl,-z,max-page-size=16384)
endif()
