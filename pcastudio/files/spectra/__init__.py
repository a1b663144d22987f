"""Spectrometer files, one or a folder of them, as a table of samples."""

from pcastudio.files.spectra.collection import read_spectra
from pcastudio.files.spectra.formats import SUFFIXES, claims

__all__ = ["SUFFIXES", "claims", "read_spectra"]
