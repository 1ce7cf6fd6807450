# What all of the project's own targets have in common.

# Sets `result` to the C files under the folders given.
function(orbital_sources result)
  list(TRANSFORM ARGN APPEND "/*.c")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Warnings. No floating-point flag is needed for the same bits everywhere:
# src/math/strict.h sees to that.
function(orbital_warnings target)
  target_compile_features(${target} PRIVATE c_std_11)
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${ORBITAL_WERROR})
  if(ORBITAL_TESTS)
    target_compile_definitions(${target} PRIVATE ORB_ASSERTS)
  endif()
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
      -Wno-missing-field-initializers $<$<C_COMPILER_ID:Clang>:-Wno-enum-float-conversion>
      $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>)
  endif()
endfunction()

# Warnings and private headers.
function(orbital_own_target target)
  orbital_warnings(${target})
  target_include_directories(${target} PRIVATE ${orbital_SOURCE_DIR}/src)
endfunction()

# How the code of a library is compiled.
function(orbital_library_code target)
  orbital_own_target(${target})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${orbital_SOURCE_DIR}/include>)
  set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden
                        POSITION_INDEPENDENT_CODE ON)
  if(NOT MSVC)
    # Lets sqrt be one instruction. It changes no result.
    target_compile_options(${target} PRIVATE -fno-math-errno)
  endif()
endfunction()

# A library that users link as orbital::<name>.
function(orbital_library target name)
  add_library(${target} ${ARGN})
  add_library(orbital::${name} ALIAS ${target})
  orbital_library_code(${target})
  target_compile_features(${target} PUBLIC c_std_11)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  if(BUILD_SHARED_LIBS)
    target_compile_definitions(${target} PUBLIC ORB_SHARED PRIVATE ORB_BUILDING)
    # Callers own the structs, which any minor release may enlarge.
    set_target_properties(${target} PROPERTIES VERSION ${orbital_VERSION}
                          SOVERSION ${orbital_VERSION_MAJOR}.${orbital_VERSION_MINOR})
  endif()
endfunction()
