shardlab_tests(shardlab_data z zstd)
