"""The exact KNN engine. The rest of the package uses only the names here."""
