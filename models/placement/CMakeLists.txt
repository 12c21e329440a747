find_library(NETTLE_LIBRARY nettle REQUIRED)
shardlab_layer(shardlab_placement PUBLIC shardlab_workload PRIVATE ${NETTLE_LIBRARY})
