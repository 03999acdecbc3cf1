"""Training the model behind `relate`."""
