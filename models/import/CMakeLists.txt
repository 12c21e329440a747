find_package(simdjson REQUIRED)
find_library(PG_QUERY_LIBRARY pg_query REQUIRED)
shardlab_layer(shardlab_import PUBLIC shardlab_scenario PRIVATE simdjson::simdjson ${PG_QUERY_LIBRARY})
