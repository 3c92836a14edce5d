"""Runtime support: processes, threads, clusters, progress reports and file locations."""
