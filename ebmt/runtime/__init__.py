"""Where work runs and files lie: processes, threads, clusters, progress, locations."""
