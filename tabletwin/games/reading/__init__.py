"""The marks, the rules in words and the flowchart, all derived from a model."""
