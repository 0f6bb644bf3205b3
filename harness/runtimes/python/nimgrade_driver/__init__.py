"""Runs beside student code. It says what happened, and knows nothing of what should have."""
