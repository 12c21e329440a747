find_package(tomlplusplus 3.3 REQUIRED)
shardlab_layer(shardlab_scenario PUBLIC shardlab_core shardlab_data PRIVATE Boost::headers tomlplusplus::tomlplusplus)

# The presets are data, built in as a string because this layer has no Qt resources.
foreach(name engines node_types regions)
    set(presets_file ${PROJECT_SOURCE_DIR}/resources/${name}.toml)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${presets_file})
    file(READ ${presets_file} presets)
    file(CONFIGURE OUTPUT ${name}.inc CONTENT "R\"toml(@presets@)toml\"\n" @ONLY)
endforeach()
target_include_directories(shardlab_scenario PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
