"""Grading two phrases on the scale from identity to non-identity."""
