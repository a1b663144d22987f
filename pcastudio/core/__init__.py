"""The chemometrics: numpy and scipy; no files, no Qt."""
