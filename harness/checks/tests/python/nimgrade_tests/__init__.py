"""Runs an instructor's test file inside the sandbox, and says what each assertion was given."""
