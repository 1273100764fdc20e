"""Tracing, and call graphs."""
