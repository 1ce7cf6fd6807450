# bench/levels.sh fetches the levels and runs this, so it stays out of bench/bin.
orbital_benchmark(level_walk main.c bsp.c floor.c route.c walk.c cameras.c judge.c plot.c)
set_target_properties(bench_level_walk PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
