"""From a study to its runs, the store that keeps them, and the checks of a record."""
