find_package(simdjson REQUIRED)
find_package(ZLIB REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)
shardlab_layer(shardlab_data PUBLIC shardlab_core PRIVATE Qt6::Core simdjson::simdjson ZLIB::ZLIB ${ZSTD_LIBRARY})
