# `cmake --install`: headers, libraries, the command, a CMake package and pkg-config files. The
# installed tree can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/orbital)
set(shot_is_shared FALSE)
if(BUILD_SHARED_LIBS)
  set(shot_is_shared TRUE)
  set(pc_defines -DORB_SHARED)
endif()
file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
cmake_path(APPEND pc_libdir "\${prefix}" ${CMAKE_INSTALL_LIBDIR})
cmake_path(APPEND pc_includedir "\${prefix}" ${CMAKE_INSTALL_INCLUDEDIR})

function(orbital_install_library target export pc_name pc_description pc_requires pc_libs)
  install(TARGETS ${target} EXPORT ${export} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT ${export} NAMESPACE orbital:: DESTINATION ${package_folder})
  configure_file(cmake/orbital.pc.in ${pc_name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${pc_name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

set(core_libs -lorbital)
if(UNIX)
  string(APPEND core_libs " -lm")
endif()
orbital_install_library(orbital orbitalTargets orbital "${PROJECT_DESCRIPTION}" "" "${core_libs}")
install(DIRECTORY include/orbital TYPE INCLUDE PATTERN shot.h EXCLUDE PATTERN bake.h EXCLUDE)
install(FILES LICENSE TYPE DOC)

if(TARGET orbital_shot)
  if(BUILD_SHARED_LIBS)
    # It reads the insides of worlds, so it must find the core that it was built with.
    set(shot_requires "Requires: orbital = ${PROJECT_VERSION}")
    set(origin $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
    file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_target_properties(orbital_shot PROPERTIES INSTALL_RPATH ${origin})
    set_target_properties(orbital_command PROPERTIES INSTALL_RPATH ${origin}/${to_libraries})
  else()
    set(shot_requires "Requires: orbital = ${PROJECT_VERSION}, jansson")
  endif()
  orbital_install_library(orbital_shot orbitalShotTargets orbital-shot "Orbital's shot files"
                          "${shot_requires}" -lorbital_shot)
  install(FILES include/orbital/shot.h include/orbital/bake.h
          DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/orbital)
  install(FILES cmake/Jansson.cmake DESTINATION ${package_folder})
  install(TARGETS orbital_command)
endif()

configure_package_config_file(cmake/orbitalConfig.cmake.in orbitalConfig.cmake
                              INSTALL_DESTINATION ${package_folder})
# Source written against a release builds against every later one.
write_basic_package_version_file(orbitalConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/orbitalConfig.cmake
        ${PROJECT_BINARY_DIR}/orbitalConfigVersion.cmake DESTINATION ${package_folder})
