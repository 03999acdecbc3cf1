"""Training the semantic-role labeller."""
