"""The SQLite file: one module per subject, each with its tables and queries."""
