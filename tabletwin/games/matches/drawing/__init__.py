"""What a viewer sees of a match, arranged for the templates. It starts from their view alone."""
