find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

# A cmocka program for each test_*.c in `folder`, linked with the libraries given.
function(orbital_unit_tests folder)
  file(GLOB files CONFIGURE_DEPENDS ${orbital_SOURCE_DIR}/tests/${folder}/test_*.c)
  foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    string(REGEX REPLACE "^test_" "${folder}_" name ${name})
    add_executable(test_${name} ${file})
    orbital_own_target(test_${name})
    target_include_directories(test_${name} PRIVATE ${orbital_SOURCE_DIR}/tests)
    target_compile_definitions(test_${name} PRIVATE ORBITAL_ROOT="${orbital_SOURCE_DIR}")
    target_link_libraries(test_${name} PRIVATE ${ARGN} PkgConfig::cmocka)
    add_test(NAME ${name} COMMAND test_${name})
  endforeach()
endfunction()

foreach(layer math reflect motion blend view rigs director world)
  orbital_unit_tests(${layer} orbital::orbital)
endforeach()

# A folder that needs more than the core brings its own list.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
