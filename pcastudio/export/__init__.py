"""Figures, workbooks and reports."""
