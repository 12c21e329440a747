shardlab_layer(shardlab_cluster PUBLIC shardlab_metrics)

# A vector load of fields that were just stored one by one stalls the processor, and the hot path is full of those.
target_compile_options(shardlab_cluster PRIVATE -fno-tree-slp-vectorize)
