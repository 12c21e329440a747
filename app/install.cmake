# What `cmake --install` and the Debian package hold. The program finds ../share/shardlab from its own place, so the
# whole can be moved.

# These describe the program, so it writes them itself.
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
add_custom_command(TARGET shardlab POST_BUILD WORKING_DIRECTORY ${generated}
    COMMAND shardlab generate schema > scenario.schema.json
    COMMAND shardlab generate bash > shardlab
    COMMAND shardlab generate zsh > _shardlab
    COMMAND shardlab generate fish > shardlab.fish
    COMMAND shardlab generate man > shardlab.1
    COMMAND gzip -9nf shardlab.1)

set(root ${PROJECT_SOURCE_DIR})
install(TARGETS shardlab DESTINATION bin)
install(DIRECTORY ${root}/scenarios/ DESTINATION share/shardlab/examples)
install(DIRECTORY ${root}/docs/ DESTINATION share/shardlab/manual)
install(FILES ${generated}/scenario.schema.json ${PROJECT_BINARY_DIR}/scenarios DESTINATION share/shardlab)
install(FILES ${generated}/shardlab.1.gz DESTINATION share/man/man1)
install(FILES ${generated}/shardlab DESTINATION share/bash-completion/completions)
install(FILES ${generated}/shardlab.fish DESTINATION share/fish/vendor_completions.d)
install(FILES ${generated}/_shardlab DESTINATION share/zsh/vendor-completions)
install(FILES ${root}/resources/shardlab.desktop DESTINATION share/applications)
install(FILES ${root}/resources/shardlab.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES ${root}/CHANGELOG.md ${root}/LICENSE DESTINATION share/shardlab)
install(FILES ${root}/resources/copyright DESTINATION share/doc/shardlab)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Shardlab project" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION
    "Shardlab simulates shards, nodes, regions and clients on your data and queries,
and shows the load balance, hotspots, latency and rebalancing cost of each
shard key before any cluster exists.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION database)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded rather than linked. Reports are laid out in Inter; the other fonts are for other scripts.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-inter")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-noto-core, fonts-wqy-microhei")
set(CPACK_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
include(CPack)
