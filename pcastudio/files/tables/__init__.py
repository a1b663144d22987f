"""Finding the samples and variables in a spreadsheet or a text table."""
