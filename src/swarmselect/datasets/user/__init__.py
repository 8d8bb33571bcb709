"""Users' own tables: reading a file, typing its columns, and checking what they hold."""
