find_package(nlohmann_json 3.11 REQUIRED)
shardlab_layer(shardlab_search PUBLIC shardlab_study PRIVATE Eigen3::Eigen nlohmann_json::nlohmann_json)
set_source_files_properties(fingerprint.cpp PROPERTIES COMPILE_DEFINITIONS SHARDLAB_VERSION="${PROJECT_VERSION}")
