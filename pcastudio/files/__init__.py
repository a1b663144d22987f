"""Reading tables and spectra; model and project files."""
