"""The database: all SQL, both drivers, and the migrations."""
