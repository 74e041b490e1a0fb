"""Inputs and results that several calculators share."""
