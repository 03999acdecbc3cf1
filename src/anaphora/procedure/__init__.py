"""Procedures: what becomes of each thing, step by step."""
