"""The example base: one SQLite file. No SQL lives anywhere else."""
