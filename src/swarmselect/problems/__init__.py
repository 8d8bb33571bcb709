"""What a study runs an algorithm on: a function or a selection task, with its protocol and its measures."""
