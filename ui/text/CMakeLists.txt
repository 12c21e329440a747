find_package(nlohmann_json 3.11 REQUIRED)
shardlab_layer(shardlab_text PUBLIC shardlab_plan shardlab_import shardlab_search PRIVATE nlohmann_json::nlohmann_json)
