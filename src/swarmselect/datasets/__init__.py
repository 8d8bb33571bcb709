"""The register of data sets, their download and their readers."""
