find_package(nlohmann_json 3.11 REQUIRED)
shardlab_layer(shardlab_report PUBLIC shardlab_figures shardlab_document shardlab_plan
               PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(shardlab_report PRIVATE SHARDLAB_VERSION="${PROJECT_VERSION}")
qt_add_resources(shardlab_report report PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
                 FILES ${PROJECT_SOURCE_DIR}/resources/report.css)
