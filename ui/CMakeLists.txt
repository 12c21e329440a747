# Each folder may use only those listed before it.
shardlab_folders(
    document
    controls
    figures
    pages
    inspector
    keys
    import
    planning
    search
    report
    window)
