"""The community ladder's six CSV files, read and written without a database."""
