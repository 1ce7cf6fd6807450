enable_language(CXX)
find_package(PkgConfig REQUIRED)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet)

# bench/mesh.sh and frame.sh fetch the levels and run these, so they stay out of bench/bin.
orbital_benchmark(mesh_casts casts.c bullet.cpp ../levels/bsp.c ../levels/floor.c)
target_link_libraries(bench_mesh_casts PRIVATE PkgConfig::bullet)
orbital_benchmark(mesh_frames frames.c bullet.cpp ../levels/bsp.c ../levels/floor.c ../levels/route.c
                  ../levels/walk.c)
target_link_libraries(bench_mesh_frames PRIVATE PkgConfig::bullet)
orbital_benchmark(mesh_builds builds.c)
set_target_properties(bench_mesh_casts bench_mesh_frames bench_mesh_builds PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
