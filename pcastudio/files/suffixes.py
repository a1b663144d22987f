"""The endings of our own files, apart from their readers so that start-up need not load those."""

MODEL_SUFFIX, PROJECT_SUFFIX = ".pcamodel", ".pcaproject"
